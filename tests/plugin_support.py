"""The example course with a topic of its own, and submissions to it."""

import shutil

from support import ROOT

EXAMPLE = ROOT / "examples" / "minimax"
RIGHT = (EXAMPLE / "reference" / "games.py").read_text(encoding="utf-8")
UNPRUNED = RIGHT + "\nalpha_beta = minimax\n"
"""Earns 4 of the 10 points."""


def copied_example(folder):
    return shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("__pycache__"))


def unable_to_read(*paths):
    """A submission that is right only if each of the files is there and is denied to it."""
    return RIGHT + (
        f"\nfor path in {list(map(str, paths))!r}:\n"
        "    try: open(path).close()\n"
        "    except PermissionError: continue\n"
        "    raise RuntimeError(path)\n"
    )
