"""Read the events of a run: what counts as its output, how much it read, and how it looked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.kinds.program.console_worker import Event, Kind
from grader.kinds.program.worker import Outcome
from grader.values.showing import shortened

ENDS = ("end", "unanswered")
READS = ("typed", *ENDS)
LINES_BEFORE = 14
LINES_AFTER = 5
WIDTH = 160


def text_of(events: Sequence[Event], *kinds: Kind) -> str:
    return "".join(text for kind, text in events if kind in kinds)


def has(events: Sequence[Event], wanted: Kind) -> bool:
    return any(kind == wanted for kind, _ in events)


def lines_read(events: Sequence[Event]) -> int:
    return text_of(events, "typed").count("\n")


def until_unanswered(events: Sequence[Event]) -> list[Event]:
    """The dialogue up to where the program would wait at a real keyboard."""
    for n, (kind, _) in enumerate(events):
        if kind in ENDS:
            return list(events[:n])
    return list(events)


def tidied(events: Sequence[Event]) -> list[Event]:
    """When the input ends, a polite program ends the line of its prompt. That is part of the prompt."""
    result: list[Event] = []
    for kind, text in events:
        if kind == "output" and text.startswith("\n") and result and result[-1][0] == "unanswered":
            result.append(("prompt", "\n"))
            text = text[1:]
        result.append((kind, text))
    return result


def readings(outcome: Outcome) -> Iterator[str]:
    """The texts that can count as the output when prompts are free.

    Right programs can put the same screen together in different ways. Each of these texts has all
    that the program printed, so two programs agree if any two of their texts do.
    """
    events = tidied(outcome.events)
    yield text_of(events, "output")
    yield text_of(outcome.events, "output")
    yield text_of(events, "output", "prompt")
    yield text_of(with_results_in_prompts(events), "output")
    if outcome.status:  # `sys.exit("No.")` looks just like `print("No.")` and `sys.exit(1)`.
        yield text_of(events, "output", "error")


def with_results_in_prompts(events: Sequence[Event]) -> list[Event]:
    """A prompt of several lines can show a result above its question."""
    result: list[Event] = []
    for kind, text in events:
        if kind == "prompt":
            result += _split(text, _start_of_last_line(text), "prompt")
        else:
            result.append((kind, text))
    return result


def with_printed_prompts(events: Sequence[Event]) -> Iterator[list[Event]]:
    """The dialogue of a program that prints its prompts, and then calls a bare input()."""
    reads = [n for n, (kind, _) in enumerate(events) if kind in READS]
    printed = {n - 1 for n in reads if n and events[n - 1][0] == "output"}
    if not printed:
        return
    unfinished: list[Event] = []
    whole_lines: list[Event] = []
    for n, (kind, text) in enumerate(events):
        if n in printed:
            unfinished += _split(text, text.rfind("\n") + 1, "prompt")
            whole_lines += _split(text, _start_of_last_line(text), "prompt")
        else:
            unfinished.append((kind, text))
            whole_lines.append((kind, text))
    yield unfinished
    # A whole line is taken for a prompt only if one stands before every line that is read.
    if len(printed) >= lines_read(events) > 0:
        yield whole_lines


def with_printed_error(events: Sequence[Event]) -> list[Event]:
    """The dialogue of a program whose last printed line is its error message."""
    if not events or events[-1][0] != "output" or has(events, "error"):
        return list(events)
    _, text = events[-1]
    return [*events[:-1], *_split(text, _start_of_last_line(text), "error")]


def _start_of_last_line(text: str) -> int:
    return text.rstrip("\n").rfind("\n") + 1


def _split(text: str, place: int, kind_of_rest: Kind) -> list[Event]:
    return [("output", text[:place]), (kind_of_rest, text[place:])]


class Mark(NamedTuple):
    """A line to point at, by its number in the text of the events of these kinds."""

    line: int
    kinds: tuple[Kind, ...]


def screen(events: Sequence[Event], ending: str, mark: Mark | None = None) -> str:
    """The dialogue as a terminal shows it, around the marked line or else around its end."""
    rows, marked = _rows(tidied(events), mark)
    rows = [f"| {shortened(row.rstrip().expandtabs(), WIDTH)}".rstrip() for row in rows]
    rows.append(f"({ending})")
    focus = len(rows) - 1
    if mark:
        focus = min(marked, focus)
    lines = [f"  {row}" for row in rows]
    if mark:
        lines[focus] = f"> {rows[focus]}"
    start = max(focus - LINES_BEFORE, 0)
    end = focus + LINES_AFTER + 1
    if len(lines) > end + 2:
        lines[end:-1] = [f"  ({len(lines) - 1 - end:,} more lines)"]
    if start > 1:
        lines[:start] = [f"  ({start:,} earlier lines)"]
    return "\n".join(lines)


def _with_end_shown(events: Sequence[Event]) -> Iterator[Event]:
    for n, (kind, text) in enumerate(events):
        if kind != "unanswered":
            yield kind, text
        elif list(events[n + 1 : n + 2]) == [("prompt", "\n")]:
            yield kind, "[end of input]"
        else:
            yield kind, "[end of input]\n"


def _rows(events: Sequence[Event], mark: Mark | None) -> tuple[list[str], int]:
    """The rows of the screen, and the index of the marked one. That may be past the last row."""
    rows = [""]
    marked = None
    line = 1
    for kind, text in _with_end_shown(events):
        counts = mark is not None and kind in mark.kinds
        for n, piece in enumerate(text.split("\n")):
            if n:
                if counts and mark and line == mark.line:
                    marked = len(rows) - 1
                line += counts
                rows.append("")
            if counts and mark and piece and line == mark.line:
                marked = len(rows) - 1
            rows[-1] += piece
    if not rows[-1]:
        rows.pop()
    if marked is None:
        return rows, len(rows)
    return rows, marked
