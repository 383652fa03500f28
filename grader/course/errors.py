"""Faults in what an instructor wrote."""

from collections.abc import Iterable
from pathlib import Path

Place = tuple[str | int, ...]
"""The keys and indices that lead to a value in a document."""


class CourseError(Exception):
    """A fault in a course or one of its files. The text names the file, the place and the fix."""

    path: Path | None = None
    """The file at fault. There is none if the command named something that does not exist."""

    @classmethod
    def at(cls, path: Path, line: int | None, message: str) -> "CourseError":
        error = cls(f"{path}, line {line}: {message}" if line else f"{path}: {message}")
        error.path = path
        return error


class Invalid(Exception):
    """A bad value, found by code that knows its place but not its file."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place: Place = place


def choose_from(word: str, choices: Iterable[str]) -> str:
    """The fix for a word that is not one of `choices`."""
    from difflib import get_close_matches

    known = list(choices)
    close = get_close_matches(word[:100], known, n=1)
    listed = ", ".join(known[:20]) + (", ..." if len(known) > 20 else "")
    return (f"Did you mean '{close[0]}'? " if close else "") + f"Use one of: {listed}."


def check_name(name: str, *place: str | int) -> None:
    """Raise `Invalid` unless this names something in a Python file, as FILE.NAME."""
    file, _, inner = name.partition(".")
    if not (file.isidentifier() and inner.isidentifier()) or inner == "py":
        message = f"`{place[-1]}` is '{name[:80]}'. Write the file's name without .py, a dot, and "
        raise Invalid(message + "the name in that file, as in stats.median.", *place)
