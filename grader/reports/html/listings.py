"""A student's code as numbered lines of a page, with the lines of their mistakes marked."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.notebook import notebook_name, place_in_notebook
from grader.reports.mistakes import Mistake
from grader.reports.text import harmless

MAX_LINES = 5_000
"""Once a page has that many lines of code, it shows only those around a marked one."""
CONTEXT = 20
MAX_COLUMNS = 500
SAMPLE_LINES = 40

Places = Mapping[Mistake, tuple[str, int]]
"""The file and the line of each mistake that has one."""


class Excerpt(NamedTuple):
    """Lines of a file, and the mistakes that are marked on the last of them."""

    lines: Markup
    mistakes: Sequence[Mistake]


class Listing(NamedTuple):
    name: str
    is_whole: bool
    excerpts: list[Excerpt]


def listings(files: Mapping[str, bytes], places: Places) -> list[Listing]:
    found = []
    room = MAX_LINES
    for name, code in files.items():
        lines = code.splitlines()
        marks: dict[int, list[Mistake]] = {}
        for mistake, (file, line) in places.items():
            if file == name:
                marks.setdefault(line, []).append(mistake)
        numbers = list(range(1, len(lines) + 1))
        is_whole = len(lines) <= room
        if is_whole:
            room -= len(lines)
        else:
            numbers = [n for n in numbers if any(abs(n - mark) <= CONTEXT for mark in marks)]
        title = notebook_name(_text_lines(code)) or name
        found.append(Listing(title, is_whole, _excerpts(lines, numbers, marks)))
    return found


def _excerpts(
    lines: Sequence[bytes], numbers: Sequence[int], marks: Mapping[int, Sequence[Mistake]]
) -> list[Excerpt]:
    excerpts = []
    part = []
    for number in numbers:
        part.append(number)
        if number in marks or number == numbers[-1]:
            excerpts.append(Excerpt(_markup(lines, part, marks), marks.get(number, ())))
            part = []
    return excerpts


def sample(code: bytes, wanted: range, failing: int | None) -> Markup:
    """The first of the wanted lines, and those around the line that failed."""
    lines = code.splitlines()
    numbers = set(wanted[:SAMPLE_LINES])
    if failing and failing not in numbers:
        numbers.update(range(failing - 3, failing + 2))
    shown = sorted(number for number in numbers if 0 < number <= len(lines))
    return _markup(lines, shown, [failing])


def _markup(lines: Sequence[bytes], numbers: Iterable[int], marked: Container[object]) -> Markup:
    """The lines are joined here, since a template takes too long over thousands of them."""
    parts = []
    for number in numbers:
        text = lines[number - 1].decode(errors="replace").expandtabs(4)
        if len(text) > MAX_COLUMNS:
            text = f"{text[:MAX_COLUMNS]} ..."
        tag = "span"
        if number in marked:
            tag = "mark"
        parts.append(f'<{tag} data-line="{number}">{escape(harmless(text))}</{tag}>')
    return Markup("".join(parts))


def place_name(file: str, code: bytes, line: int) -> str:
    """Where a line is, as its student would look for it."""
    return place_in_notebook(_text_lines(code), line) or f"{file}, line {line}"


def _text_lines(code: bytes) -> list[str]:
    return code.decode(errors="replace").split("\n")
