"""Tell a CS188 submission from one of ours."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from grader.course.errors import CourseError
from grader.cs188.starter import MAIN, MARKER, is_project
from grader.decoding import decode_source
from grader.runner.session import DEFAULT_ADAPTER

MAX_DEPTH = 3
ADAPTED = frozenset({MAIN, "problems.py", "heuristics.py", "electives.py"})
"""Our files for which a CS188 project can stand in."""


def locate(folder: Path, accepted: bool, asked: Collection[str] = ADAPTED) -> tuple[Path, str]:
    """The folder that holds the submission's files, and the adapter that loads them.

    `asked` are the files of the course. A course on another subject has no use for CS188's.
    """
    if not accepted and ADAPTED.isdisjoint(asked):
        return folder, DEFAULT_ADAPTER
    if not (folder / MAIN).exists() and not (folder / MARKER).exists():
        folder = _project_within(folder) or folder
    if not _is_cs188(folder):
        return folder, DEFAULT_ADAPTER
    return folder, "grader.cs188.adapter" if accepted else "grader.cs188.pointer"


def _is_cs188(folder: Path) -> bool:
    if (folder / MARKER).is_file():
        return True
    # search.py may have been handed in alone.
    with suppress(OSError):
        if (folder / MAIN).is_file():
            with (folder / MAIN).open("rb") as file:
                source = decode_source(file.read(1_000_000))
            calls_theirs = ".getStartState(" in source and ".start_state(" not in source
            theirs = calls_theirs or "def depthFirstSearch" in source
            return theirs and "depth_first_search" not in source
    return False


def _project_within(folder: Path) -> Path | None:
    found = []
    for parent, folders, files in os.walk(folder):
        if is_project(files):
            found.append(Path(parent))
        deep = len(Path(parent).relative_to(folder).parts) >= MAX_DEPTH
        folders[:] = [name for name in folders if not deep and not name.startswith((".", "__"))]
    if len(found) > 1:
        listed = " and ".join(str(path.relative_to(folder)) for path in sorted(found))
        raise CourseError(
            f"{folder} holds several CS188 projects: {listed}. Name the one to grade."
        )
    return found[0] if found else None
