"""Drive a headless Firefox through WebDriver BiDi, which needs no separate driver."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

MISSING = "Firefox was not found. Put it on PATH, or its path in GRADER_FIREFOX."


def find():
    return (
        os.environ.get("GRADER_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    )


class Tab:
    """As much of Playwright's page as the checks of layout use."""

    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(60))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def set_viewport_size(self, size):
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, code):
        expression = f"Promise.resolve(\n{code}\n).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])


@contextmanager
def launch(path, profile):
    """`profile` is an empty folder."""
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log, deadline = profile / "log.txt", time.monotonic() + 60
    with (
        log.open("wb") as file,
        subprocess.Popen([path, *flags], stdout=file, stderr=file) as process,
    ):
        try:
            while not (found := re.search(r"BiDi listening on (\S+)\s", log.read_text("utf-8"))):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text(
                    "utf-8"
                )
                time.sleep(0.1)
            with connect(f"{found[1]}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
