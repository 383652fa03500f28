"""Align text by the columns that it takes in a terminal.

rich measures the text. Its own tables take longer to import than a question takes to grade.
"""

import io
import re
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def aligned(rows: Iterable[Sequence[str]], right: Container[int] = (), gap: int = 2) -> list[str]:
    """A line for each row. `right` has the indices of the columns that are aligned to the right.

    Each cell is one line, and may be coloured. Pass users' text through `one_line` first.

    >>> aligned([["Name", "Score"], ["total", "12"]], right=[1])
    ['Name   Score', 'total     12']
    """
    columns = []
    for n, cells in enumerate(zip_longest(*rows, fillvalue="")):
        width = max(map(width_of, cells))
        columns.append([_padded(cell, width, right=n in right) for cell in cells])
    return [(" " * gap).join(row).rstrip() for row in zip(*columns, strict=True)]


def side_by_side(pictures: Sequence[Sequence[str]]) -> list[str]:
    return aligned(zip_longest(*pictures, fillvalue=""), gap=4)


def _padded(text: str, width: int, right: bool) -> str:
    spaces = " " * (width - width_of(text))
    if right:
        return spaces + text
    return text + spaces


def width_of(text: str) -> int:
    """A Chinese character takes two columns. A combining accent or a colour code takes none."""
    text = COLOUR_CODE.sub("", text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def clipped(text: str, room: int) -> str:
    """At most `room` columns, with dots at the end if it was cut."""
    if width_of(text) <= room:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, room - 3).rstrip() + "..."


def folded(text: str, room: int) -> list[str]:
    """A paragraph as lines of at most `room` columns."""
    if not text:
        return []
    from rich.console import Console
    from rich.text import Text

    lines = Text(text).wrap(Console(file=io.StringIO()), room)
    return [line.plain.rstrip() for line in lines]
