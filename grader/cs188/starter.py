"""All that intake needs to know of CS188's starter project."""

import re
from collections.abc import Collection, Mapping

MAIN, MARKER = "search.py", "searchAgents.py"
LIBRARY = frozenset({"game.py", "layout.py", "pacman.py", "util.py"})
BLANK_MARKS = (b'YOUR CODE HERE ***"', b"util.raiseNotDefined()")
"""An unwritten function ends in these, with only white space between them."""
BLANK = re.compile(rb"\s*".join(map(re.escape, BLANK_MARKS)))


def extra_files(interface: str) -> list[str]:
    """The files that a course with this `interface` accepts, whichever its questions name."""
    return [MAIN, MARKER] if interface == "cs188" else []


def given_files(files: Mapping[str, bytes]) -> frozenset[str]:
    """What a student's files import from the starter project, if they were made from it."""
    return (
        LIBRARY if MARKER in files or b"def tinyMazeSearch" in files.get(MAIN, b"") else frozenset()
    )


def is_blank(code: bytes) -> bool:
    return len(BLANK.findall(code)) >= 4


def is_project(names: Collection[str]) -> bool:
    """Other CS188 projects have a search.py too, but not both files."""
    return MAIN in names and MARKER in names


def is_given(name: str, beside: Collection[str]) -> bool:
    """The given part of searchAgents.py is not known here, so search.py speaks for both."""
    return name == MARKER and MAIN in beside
