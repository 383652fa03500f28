"""Find and start a headless Chromium."""

import os
import shutil
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
MISSING = "No browser was found. Put chromium on PATH, or its path in GRADER_CHROMIUM."


def missing(reason):
    import pytest  # The scripts that take pictures of pages do without it.

    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def launch(playwright):
    """None if there is no browser."""
    setting = os.environ.get("GRADER_CHROMIUM")
    paths = (
        [setting] if setting else [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    )
    path = next((path for path in paths if path and Path(path).is_file()), None)
    return path and playwright.chromium.launch(executable_path=path, args=FLAGS)


OPEN_CASES = """new Promise((done, fail) => {
  for (const one of document.querySelectorAll("details.case")) one.open = true;
  setTimeout(() => fail(new Error("A drawing did not start.")), 30_000);
  const wait = () => document.querySelector(".player:not([tabindex])") ? setTimeout(wait) : done();
  wait();
})"""


def text_faults(tab, path, width):
    """The text of a page that is cut off or overlaps, at this width and with every case open."""
    tab.set_viewport_size({"width": width, "height": 900})
    tab.goto(path.as_uri())
    tab.evaluate(OPEN_CASES)
    return tab.evaluate(Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8"))
