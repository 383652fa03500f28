"""The page of `grader run`: every trial under one slider."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.record import Counterexample
from grader.reports.html.page import page
from grader.reports.html.scenes import Scene, scenes
from grader.reports.trial import Trial, table

MAX_STEPS = 20_000


def trials_page(title: str, trials: Sequence[Trial]) -> bytes:
    examples = [(name, e) for name, outcome in trials if (e := outcome.counterexample)]
    drawn = [_scene(name, example) for name, example in examples]
    values = {"title": title, "trials": trials, "table": table(trials), "scenes": drawn}
    return page("trials.html", scripted=True, **values)


def _scene(name: str, example: Counterexample) -> Scene:
    if len(example.trace) > MAX_STEPS:
        name += f" (the first {MAX_STEPS:,} expansions)"
        late = example.bad_step is not None and example.bad_step >= MAX_STEPS
        example = replace(
            example, trace=example.trace[:MAX_STEPS], bad_step=None if late else example.bad_step
        )
    return {**scenes(example)[0], "title": name}
