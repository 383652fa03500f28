"""Play trials in the terminal."""

import os
import shutil
import sys
import time
from collections.abc import Sequence
from itertools import islice

import click

from grader.cli.output import say
from grader.reports.film import Film, narration
from grader.reports.text import one_line
from grader.reports.trial import Trial

FRAMES_PER_SECOND = 20
SECONDS = 4
"""For the expansions, and again for the moves, unless there are too few to fill it."""
LINES = 40
ENTER, LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"
"""Switch to the terminal's second screen with no cursor, and back."""


def animate(trials: Sequence[Trial]) -> None:
    if not sys.stdout.isatty():
        say("The output is not a terminal, so only the end is shown.", error=True)
    elif (film := Film(trials)).reels:
        _project(film)
    else:
        for name, outcome in trials:
            if outcome.counterexample:
                say(click.style(one_line(name), bold=True))
                for line in islice(narration(outcome.counterexample), LINES):
                    say(line)
                    time.sleep(min(0.5, SECONDS / len(outcome.counterexample.trace)))
                say("")


def _project(film: Film) -> None:
    click.echo(ENTER, nl=False)
    try:
        for first, count in ((0, film.steps), (film.steps, film.moves)):
            frames = min(count, SECONDS * FRAMES_PER_SECOND)
            for frame in range(1, frames + 1):
                due = time.monotonic() + min(SECONDS / frames, 0.15)
                _show(film, first + count * frame // frames)
                time.sleep(max(due - time.monotonic(), 0))
        time.sleep(0.5)
    except KeyboardInterrupt:
        pass  # It skips to the end.
    finally:
        click.echo(LEAVE, nl=False)


def _show(film: Film, now: int) -> None:
    columns, rows = shutil.get_terminal_size()
    where = f"Expansion {now:,} of {film.steps:,}"
    if now > film.steps:
        where = f"Move {now - film.steps:,} of {film.moves:,}"
    lines = [*film.frame(columns - 1, rows - 1, now)[: rows - 2], f"{where}. Ctrl+C skips."]
    if os.environ.get("NO_COLOR"):  # `say` would strip the cursor's moves as well.
        lines = [*map(click.unstyle, lines)]
    click.echo("\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J")
