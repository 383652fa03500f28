"""What `grader run` found, as a table and as text."""

from collections.abc import Sequence
from itertools import takewhile
from textwrap import indent
from typing import NamedTuple

from click import style
from msgspec.structs import replace

from grader.record import CaseResult, Counterexample, label, number
from grader.reports.failure import explain, wrapped
from grader.reports.pictures import draw
from grader.reports.text import around, one_line


class Trial(NamedTuple):
    """One program on one input. Its counterexample is what it did, whether right or wrong."""

    name: str
    outcome: CaseResult


def table(trials: Sequence[Trial]) -> list[list[str]]:
    """A row of headings, and a row for each trial that got anywhere."""
    rows, games = [], False
    for name, outcome in trials:
        if (example := outcome.counterexample) and example.game:
            games = True
            rows.append([name, f"{len(example.game) - 1:,}", f"{example.game[-1].score:,}"])
        elif example:
            actions = "none" if example.plan is None else f"{len(example.plan):,}"
            cost = "none" if example.cost is None else number(example.cost)
            rows.append([name, actions, cost, f"{len(example.trace):,}"])
    headings = ["Agent", "Moves", "Score"] if games else ["Search", "Actions", "Cost", "Expansions"]
    return [headings, *rows] if rows else []


def render(trials: Sequence[Trial]) -> str:
    """All but the mazes. With colours, which `click.echo` strips where they are not wanted."""
    blocks = [_graphs(trials), _plan(trials), *map(_remarks, trials), _aligned(table(trials))]
    return "\n\n".join(block for block in blocks if block)


def _graphs(trials: Sequence[Trial]) -> str:
    runs = [(n, e) for n, o in trials if (e := o.counterexample) and "graph" in e.input]
    if len(runs) < 2:
        return "\n".join(one_line(line) for _, example in runs for line in draw(example))
    bare = Counterexample(input=runs[0][1].input)
    lines = [*takewhile(bool, draw(bare))]
    for name, example in runs:
        order = around([label(step.state) for step in example.trace], example.bad_step)
        plan = "None" if example.plan is None else around(example.plan, example.bad_action, 8)
        lines += ["", name, f"  Order: {order}", f"  Plan:  {plan}"]
    return "\n".join(map(one_line, lines))


def _plan(trials: Sequence[Trial]) -> str:
    example = trials[0].outcome.counterexample
    if len(trials) > 1 or not example or not example.plan or "graph" in example.input:
        return ""
    return "\n".join(wrapped(f"Plan: {around(example.plan, example.bad_action, 8)}"))


def _remarks(trial: Trial) -> str:
    # As a hidden case, it gets no line that says how to rerun it.
    text = explain(replace(trial.outcome, counterexample=None, hidden=True))
    status = trial.outcome.status.replace("_", " ").upper()
    verdict = "" if status == "PASSED" else style(status, fg="red", bold=True) + " "
    return text and f"{verdict}{style(one_line(trial.name), bold=True)}\n{indent(text, '  ')}"


def _aligned(rows: list[list[str]]) -> str:
    rows = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    ]
    return "\n".join([style(lines[0], bold=True), *lines[1:]]) if lines else ""
