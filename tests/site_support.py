"""Serve a built practice site, and use its page as a student does."""

import threading
from contextlib import contextmanager

from grader.publish.site.serve import server_for

PATIENCE_MS = 240_000


@contextmanager
def served(folder):
    """The address of the folder."""
    with server_for(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Student:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        self.report = page.frame_locator("#result iframe")

    def visit(self, address):
        self.page.goto(address)
        self.page.wait_for_selector(".cm-content")
        return self

    def open(self, question):
        self.page.click(f"#questions a[href='#q={question}']")
        self.page.wait_for_selector(f"#questions a[href='#q={question}'][aria-current]")

    def write(self, file, code):
        self.page.locator("#files").get_by_text(file, exact=True).click()
        self.page.focus(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def code(self):
        """The lines that are on the screen."""
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    def start_grading(self):
        self.page.keyboard.press("Control+Enter")

    def outcome(self):
        """Wait for the grading to end, and return what the page says of it above the report."""
        return self.page.inner_text("#result .output[aria-busy=false]")

    def grade(self):
        self.start_grading()
        return self.outcome()

    def report_text(self):
        self.report.locator(".card").first.wait_for()
        return self.report.locator("main").inner_text()
