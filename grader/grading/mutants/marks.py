"""The mutants that an instructor has marked as right programs."""

from pathlib import Path

import yaml
from msgspec import Struct

from grader.course.document import Document
from grader.course.errors import CourseError
from grader.course.model import Count
from grader.grading.mutants.solutions import Mutant, squeezed

FILE = "mutants.yaml"
"""It lies among the solutions, as it quotes them."""
Key = tuple[str, str, str, str, int]


class Mark(Struct, frozen=True):
    """An entry of the file: one mutant, and why it is a right program."""

    file: str
    old: str
    new: str
    reason: str
    function: str = ""
    occurrence: Count = 1


class Marks(Struct, frozen=True):
    """The whole file."""

    right: tuple[Mark, ...] = ()


def key(one: Mark | Mutant) -> Key:
    """What a mark and its mutant share. It has no line number, so it outlives other edits."""
    return one.file, one.function, squeezed(one.old), squeezed(one.new), one.occurrence


def read_marks(solutions: Path) -> dict[Key, int]:
    """The line of each mark in the file."""
    path = solutions / FILE
    if not path.exists():
        return {}
    document = Document(path)
    lines = {}
    for n, mark in enumerate(document.convert(Marks).right):
        line = document.line(("right", n))
        if not mark.reason.strip():
            raise CourseError.at(path, line, "Say under `reason` why this mutant is right.")
        lines[key(mark)] = line
    return lines


def entry(mutant: Mutant) -> str:
    """The mark to paste into the file. Only its reason is left to write."""
    file, function, old, new, occurrence = key(mutant)
    keys: dict[str, object] = {"file": file, "function": function, "old": old, "new": new}
    if occurrence > 1:
        keys["occurrence"] = occurrence
    keys["reason"] = ""
    return yaml.safe_dump([keys], sort_keys=False, allow_unicode=True, width=10_000)
