"""Play trials in the terminal."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from grader.cli.output import say, terminal_size
from grader.demo import Animation, Demo, Trial
from grader.reports.text import one_line

FRAMES_PER_SECOND = 20
SECONDS = 4
"""For each phase, unless it has too few steps to fill it."""
LINES = 40


def animate(trials: Sequence[Trial], demo: Demo) -> None:
    if not sys.stdout.isatty():
        say("The output is not a terminal, so only the end is shown.", error=True)
    elif animation := demo.animation(trials):
        _play(animation)
    else:
        for trial in trials:
            if lines := [*islice(demo.narration(trial), LINES)]:
                say(click.style(one_line(trial.name), bold=True))
                for line in lines:
                    say(line)
                    time.sleep(min(0.5, SECONDS / len(lines)))
                say("")


def _play(animation: Animation) -> None:
    from rich.console import Console

    console = Console()
    try:
        console.set_alt_screen(True)
        console.show_cursor(False)
        for now, where, seconds in _frames(animation):
            due = time.monotonic() + seconds
            _show(animation, now, where)
            time.sleep(max(due - time.monotonic(), 0))
        time.sleep(0.5)
    except KeyboardInterrupt:
        pass  # It skips to the end.
    finally:
        console.show_cursor(True)
        console.set_alt_screen(False)


def _frames(animation: Animation) -> Iterator[tuple[int, str, float]]:
    """The time in the animation, its description, and for how many seconds to show it."""
    start = 0
    for noun, count in animation.phases:
        frames = min(count, SECONDS * FRAMES_PER_SECOND)
        for frame in range(1, frames + 1):
            step = count * frame // frames
            yield start + step, f"{noun} {step:,} of {count:,}", min(SECONDS / frames, 0.15)
        start += max(count, 0)


def _show(animation: Animation, now: int, where: str) -> None:
    """Over the last frame, line by line. rich would send every cell of the screen each time."""
    columns, rows = terminal_size(80, 24)
    lines = [*animation.frame(columns - 1, rows - 1, now)[: rows - 2], f"{where}. Ctrl+C skips."]
    if os.environ.get("NO_COLOR"):  # `say` would strip the cursor's moves as well.
        lines = [*map(click.unstyle, lines)]
    click.echo("\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J")
