"""Use a practice site in Chromium: its size, its start, its scores and its speed.

Each question's solution is graded on the page and on the command line. For the default course, so
is a sample of the catalogue's wrong programs, which must break the same rules in both.
"""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from measure import GRADER, ROOT, passing_seconds
from playwright.sync_api import sync_playwright

sys.path[:0] = [str(ROOT / "tests"), str(ROOT)]

import browser  # noqa: E402
from programs import PROGRAMS  # noqa: E402
from site_support import Student, served  # noqa: E402

from grader.assignment import grade, open_course  # noqa: E402
from grader.course.solutions import solutions_folder  # noqa: E402
from grader.publish.zips import zip_of  # noqa: E402

KEEP_REPLIES = """
window.Worker = class extends Worker {
  constructor(...settings) {
    super(...settings);
    this.addEventListener("message", ({ data }) => { window.reply = data.reply ?? window.reply; });
  }
};
"""


def browser_cpu() -> float:
    """The CPU seconds that all of Chromium's processes have used."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                total += sum(process.cpu_times()[:2])
    return total


def load(student: Student, folder: Path) -> None:
    """Put a folder's programs in the editor, by way of a zip."""
    data = zip_of((path.name, path.read_bytes()) for path in folder.glob("*.py"))
    zip = {"name": "work.zip", "mimeType": "application/zip", "buffer": data}
    student.page.evaluate("document.getElementById('banners').replaceChildren()")
    student.page.set_input_files("#zip", zip)
    if student.page.wait_for_selector("#banner-zip, dialog[open]").get_attribute("id") == "confirm":
        student.page.click("dialog [value=yes]")
    student.page.wait_for_selector("#banner-zip.good")


def start(student: Student, address: str) -> None:
    """Time the page's first visit. CPU times still mean something on a busy machine."""
    tools = student.page.context.new_cdp_session(student.page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    cpu = browser_cpu()
    started = time.perf_counter()
    student.visit(address)
    wall = time.perf_counter() - started
    metrics = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
    print(
        f"The editor: {wall:.1f} s, and {metrics['TaskDuration']:.2f} s of CPU in the page's thread"
    )
    student.page.wait_for_selector("#python[data-state=ready]")
    print(f"Python: {time.perf_counter() - started:.1f} s, and {browser_cpu() - cpu:.1f} s of CPU")


def solutions(student: Student, name: str) -> int:
    """Returns how many questions miss full marks."""
    course = open_course(name)
    ratios = []
    faults = 0
    loaded = None
    print("question, score, seconds on the page, seconds on the command line")
    for question in course.questions:
        student.open(question.id)
        if student.page.is_disabled("#grade"):
            print(f"{question.id:20} is not graded in a browser")
            continue
        folder = solutions_folder(course, question.id)
        if folder != loaded:
            load(student, folder)
            loaded = folder
        started = time.perf_counter()
        student.grade()
        seconds = time.perf_counter() - started
        reply = student.page.evaluate("reply")
        faults += reply.get("state") != "done"
        command = [*GRADER, "grade", folder, "--course", name, "-q", question.id, "-j", 1]
        usual = passing_seconds(command)
        ratios.append(seconds / usual)
        print(f"{question.id:20} {reply.get('score')} {seconds:6.2f} {usual:6.2f}", flush=True)
    print(f"Ratio of the times: median {statistics.median(ratios):.1f}, most {max(ratios):.1f}")
    return faults


def wrong_programs(student: Student, every: int) -> int:
    """Returns how many get another score, or break other rules, than on the command line."""
    chosen = [program for program in PROGRAMS if not (program.correct or program.hangs)][::every]
    faults = 0
    for program in chosen:
        with TemporaryDirectory() as scratch:
            folder = program.submit(Path(scratch, "submission"))
            [usual] = grade(folder, program.course, questions=[program.question]).questions
            student.open(program.question)
            load(student, folder)
        student.grade()
        reply = student.page.evaluate("reply")
        expected = (usual.score, [case.rule for case in usual.failures if case.rule])
        if (reply.get("score"), reply.get("rules")) != expected:
            faults += 1
            print(f"{program.id}: {reply.get('rules')} and not {expected}", flush=True)
    print(f"{len(chosen) - faults} of {len(chosen)} wrong programs get the same score and rules.")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="its folder; it is built if it is not there")
    parser.add_argument("--course", default="default")
    parser.add_argument("--every", type=int, default=20, help="take every Nth wrong program")
    options = parser.parse_args()
    if not options.site.exists():
        subprocess.run([*GRADER, "site", options.site, "--course", options.course], check=True)
    size = sum(path.stat().st_size for path in options.site.rglob("*") if path.is_file())
    print(f"The site: {size / 1e6:.1f} MB")
    with served(options.site) as address, sync_playwright() as playwright:
        student = Student(browser.launch(playwright).new_page())
        student.page.add_init_script(KEEP_REPLIES)
        start(student, address)
        faults = solutions(student, options.course)
        if options.course == "default":
            faults += wrong_programs(student, options.every)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
