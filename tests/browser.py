"""Find and start a headless Chromium."""

import os
import shutil
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
MISSING = "No browser was found. Put chromium on PATH, or its path in GRADER_CHROMIUM."


def launch(playwright):
    """None if there is no browser."""
    setting = os.environ.get("GRADER_CHROMIUM")
    paths = (
        [setting] if setting else [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    )
    path = next((path for path in paths if path and Path(path).is_file()), None)
    return path and playwright.chromium.launch(executable_path=path, args=FLAGS)
