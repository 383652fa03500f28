"""Remake the README's failure and its pictures: python docs/make_samples.py

It needs the `test` extra and Chromium.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browser import MISSING, launch  # noqa: E402
from programs import BY_ID  # noqa: E402
from support import ROOT, run  # noqa: E402

BUG = "ucs/tests_goal_on_generation"
GRADE = ("-t", "ucs/goal_on_removal")
RACE = ("run", "labyrinth", ROOT / "reference", "-a", "bfs,greedy,astar")


def main(folder: Path) -> None:
    BY_ID[BUG].submit(folder / "student")
    report = run(*GRADE, "--html", "replay.html", cwd=folder).out
    sample = f"$ grader {' '.join(GRADE)}\n{report}"
    (DOCS / "images/failure.txt").write_text(sample, encoding="utf-8", newline="\n")
    run(*RACE, "--html", "race.html", cwd=folder)
    with sync_playwright() as playwright:
        browser = launch(playwright) or sys.exit(MISSING)
        page = browser.new_page(viewport={"width": 1100, "height": 1200}, device_scale_factor=1.5)
        for name in ("replay", "race"):
            page.goto((folder / f"{name}.html").as_uri())
            part = page.locator(".case[open]" if name == "replay" else ".card")
            part.screenshot(path=DOCS / f"images/{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
