"""What `grader run` found, as a table and as text."""

from collections.abc import Sequence
from textwrap import indent

from click import style
from msgspec.structs import replace

from grader.counterexample import Counterexample
from grader.demo import Trial
from grader.figures import Figure
from grader.reports.failure import explain
from grader.reports.pictures import draw
from grader.reports.tables import aligned
from grader.reports.text import one_line


def table(trials: Sequence[Trial]) -> list[list[str]]:
    """Give a row of headings, and a row for each trial that got anywhere."""
    rows: list[list[str]] = []
    for name, outcome in trials:
        example = outcome.counterexample
        if not example or not example.measures():
            continue
        if not rows:
            rows.append([example.SUBJECT, *(title for title, _ in example.measures())])
        rows.append([name, *(value for _, value in example.measures())])
    return rows


def render(
    trials: Sequence[Trial], picture: Sequence[str] | None = None, compared: Sequence[Figure] = ()
) -> str:
    """Give the report, with colours that `click.echo` strips where they are not wanted.

    Without a `picture` of all the trials, each is drawn by itself.
    """
    blocks = []
    if picture is None:
        blocks += [
            _drawn(outcome.counterexample) for _, outcome in trials if outcome.counterexample
        ]
    else:
        blocks.append("\n".join(picture))
    blocks.append(_drawn(Counterexample(figures=list(compared))))
    blocks += [_remarks(trial) for trial in trials]
    blocks.append(_scores(trials))
    return "\n\n".join(block for block in blocks if block)


def _drawn(example: Counterexample) -> str:
    return "\n".join(one_line(line) for line in draw(example))


def _scores(trials: Sequence[Trial]) -> str:
    rows = [[one_line(cell) for cell in row] for row in table(trials)]
    if not rows:
        return ""
    heading, *lines = aligned(rows, right=range(1, 100), gap=3)
    return "\n".join([style(heading, bold=True), *lines])


def _remarks(trial: Trial) -> str:
    # As a hidden case, it gets no line that says how to rerun it.
    text = explain(replace(trial.outcome, counterexample=None, hidden=True))
    if not text:
        return ""
    heading = style(one_line(trial.name), bold=True)
    if trial.outcome.status != "passed":
        status = trial.outcome.status.replace("_", " ").upper()
        heading = f"{style(status, fg='red', bold=True)} {heading}"
    return f"{heading}\n{indent(text, '  ')}"
