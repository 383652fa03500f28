"""Make a submission's or a case's text safe and short enough to show."""

import textwrap
from collections.abc import Sequence

SPELLING = "\u200c\u200d\u180e\u3000"
"""Joiners and spaces that Python calls unprintable, but that names in some scripts need."""
WIDTH = 92


def harmless(text: str) -> str:
    """Spell out what a terminal would obey or hide. Line breaks stay."""
    if text.replace("\n", "").isprintable():
        return text
    text = text.replace("\r\n", "\n").expandtabs(4)
    odd = {c for c in set(text) if not c.isprintable()} - {*SPELLING, "\n"}
    return text.translate({ord(c): ascii(c)[1:-1] for c in odd})


def one_line(text: str) -> str:
    return harmless(" ".join(text.split("\n")))


def count(number: float, noun: str) -> str:
    if number == 1:
        return f"{number:,} {noun}"
    return f"{number:,} {noun}s"


def around(items: Sequence[str], marked: int | None = None, room: int = 14) -> str:
    """A long list, cut to the stretch around the marked item, which is put in >> <<."""
    first = 0
    if marked is not None:
        first = max(0, min(marked - room + 4, len(items) - room))
    shown = list(items[first : first + room])
    if marked is not None and 0 <= marked < len(items):
        shown[marked - first] = f">>{items[marked]}<<"
    if first > 0:
        shown.insert(0, f"({first:,} before)")
    if (rest := len(items) - first - room) > 0:
        shown.append(f"({rest:,} more)")
    return ", ".join(shown)


def window(focus: int, size: int, room: int) -> range:
    first = max(0, min(focus - room // 2, size - room))
    return range(first, min(size, first + room))


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(one_line(text), WIDTH, break_on_hyphens=False)
