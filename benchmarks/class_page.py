"""Time the class page in Chromium: python benchmarks/class_page.py [STUDENTS]

The class hands in copies of a few programs, so only those few are graded. Opening the page must
take under two seconds, and a search, a filter or a sort under half a second.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from batch import BROKEN, RAISES, RIGHT, WRONG
from measure import GRADER, SEED
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

import browser  # noqa: E402

PROGRAMS = [code for code, _ in (RIGHT, WRONG, RIGHT, RAISES, BROKEN)]
SET = "{ const one = document.querySelector('%s'); one.%s; one.dispatchEvent(new Event('input')); }"
ACTIONS = {
    "Search": SET % ("#search", "value = 'student 7'"),
    "Clear the search": SET % ("#search", "value = ''"),
    "Sort": "document.querySelector('[data-sort=score]').click()",
    "Filter": SET % ("[data-filter=mistakes]", "selectedIndex = 1"),
}
# Reading the height makes the browser lay the page out.
TIMED = """() => {
  const start = performance.now(); %s; document.body.offsetHeight; return performance.now() - start;
}"""


def grade_class(folder: Path, size: int) -> Path:
    solved, rows = (ROOT / "reference" / "search.py").read_text("utf-8"), ["id,name,section"]
    for n in range(size):
        (work := folder / "in" / f"s{n}").mkdir(parents=True)
        (work / "search.py").write_text(f"{solved}\n{PROGRAMS[n % len(PROGRAMS)]}\n", "utf-8")
        rows.append(f"s{n},Student {n},Lab {n % 20}")
    (folder / "roster.csv").write_text("\n".join(rows), "utf-8")
    options = ["--out", "out", "--roster", "roster.csv", "-q", "dfs", "-q", "ucs", *SEED]
    subprocess.run([*GRADER, "batch", "in", *options], cwd=folder, check=True, capture_output=True)
    return folder / "out" / "summary.html"


def main(size: int = 1000) -> int:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        tab = (browser.launch(playwright) or sys.exit(browser.MISSING)).new_page()
        page = grade_class(Path(scratch), size)
        print(f"{size:,} students make a page of {page.stat().st_size / 1e6:.1f} MB.")
        tab.goto((page.parent / "feedback" / "s0.html").as_uri())  # The browser loads its fonts.
        tab.goto(page.as_uri())
        times = {"Open": tab.evaluate("document.body.offsetHeight, performance.now()")}
        times |= {name: tab.evaluate(TIMED % script) for name, script in ACTIONS.items()}
    slow = [name for name, took in times.items() if took > (2000 if name == "Open" else 500)]
    for name, took in times.items():
        print("FAILED" if name in slow else "ok    ", f"{name}: {took:.0f} ms")
    return 1 if slow else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
