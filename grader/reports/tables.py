"""Align text by the columns that it takes in a terminal. rich is slow to import, so it is late."""

import io
from collections.abc import Container, Sequence


def aligned(rows: Sequence[Sequence[str]], right: Container[int] = (), gap: int = 2) -> list[str]:
    """A line for each row. `right` has the indices of the columns that are aligned to the right.

    Each cell is one line, and is never read as markup. Pass users' text through `one_line` first.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, gap, 0, 0))
    for n in range(max(map(len, rows), default=0)):
        table.add_column(justify="right" if n in right else "left", no_wrap=True)
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console(file=io.StringIO(), width=10**6, height=1, legacy_windows=False)
    lines = console.render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def width_of(text: str) -> int:
    """A Chinese character takes two columns, and a combining accent takes none."""
    from rich.cells import cell_len

    return cell_len(text)


def clipped(text: str, room: int) -> str:
    """At most `room` columns, with dots at the end if it was cut."""
    from rich.cells import set_cell_size

    return text if width_of(text) <= room else set_cell_size(text, room - 3).rstrip() + "..."


def folded(text: str, room: int) -> list[str]:
    """A paragraph as lines of at most `room` columns."""
    from rich.console import Console
    from rich.text import Text

    lines = Text(text).wrap(Console(file=io.StringIO()), room)
    return [line.plain.rstrip() for line in lines] if text else []
