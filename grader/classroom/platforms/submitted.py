"""The student's files in what a platform delivers, found just as `grader batch` finds them."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.archives import Unusable, on_disk
from grader.classroom.intake.sources import collect
from grader.classroom.intake.wanted import Wanted
from grader.course.load import Course
from grader.files import write_files
from grader.grading.check import Check


class Submitted(NamedTuple):
    """What a student handed in."""

    folder: Path | None
    """A copy of the files, or None if there is nothing to grade."""
    notes: list[str]
    in_doubt: bool = False
    """Whether we cannot tell which files are the student's work, so that a batch would hold it."""


@contextmanager
def submitted(root: Path, course: Course[Check]) -> Iterator[Submitted]:
    wanted = Wanted.of(course)
    try:
        sources = collect(on_disk(root.resolve()).listing(), wanted)
    except Unusable as fault:
        if fault.cause == "regrade":
            raise
        yield Submitted(None, [str(fault)], fault.cause == "ambiguous" or bool(fault.doubts))
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "student")
        write_files(folder, sources.files)
        yield Submitted(folder, sources.notes, bool(sources.doubts))
