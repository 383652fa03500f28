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
    """A row of headings, and a row for each trial that got anywhere."""
    examples = [(name, e) for name, outcome in trials if (e := outcome.counterexample)]
    rows = [[name, *(value for _, value in e.measures())] for name, e in examples if e.measures()]
    headings = [[e.SUBJECT, *dict(e.measures())] for _, e in examples if e.measures()]
    return headings[:1] + rows


def render(
    trials: Sequence[Trial], picture: Sequence[str] | None = None, compared: Sequence[Figure] = ()
) -> str:
    """With colours, which `click.echo` strips where they are not wanted."""
    examples = [outcome.counterexample for _, outcome in trials if outcome.counterexample]
    pictures = [[*map(one_line, draw(e))] for e in examples] if picture is None else [picture]
    pictures.append([*map(one_line, draw(Counterexample(figures=[*compared])))])
    rows = [[*map(one_line, row)] for row in table(trials)]
    heading, *lines = aligned(rows, right=range(1, 100), gap=3) or [""]
    scores = "\n".join([style(heading, bold=True), *lines]) if lines else ""
    blocks = [*map("\n".join, pictures), *map(_remarks, trials), scores]
    return "\n\n".join(block for block in blocks if block)


def _remarks(trial: Trial) -> str:
    # As a hidden case, it gets no line that says how to rerun it.
    text = explain(replace(trial.outcome, counterexample=None, hidden=True))
    status = trial.outcome.status.replace("_", " ").upper()
    verdict = "" if status == "PASSED" else style(status, fg="red", bold=True) + " "
    return text and f"{verdict}{style(one_line(trial.name), bold=True)}\n{indent(text, '  ')}"
