"""The page of `grader run`: every trial under one slider."""

from collections.abc import Sequence
from pathlib import Path

from grader.demo import Trial
from grader.figures import Figure
from grader.reports.html.figures import figure_html
from grader.reports.html.page import page
from grader.reports.trial import table


def trials_page(
    title: str,
    trials: Sequence[Trial],
    compared: Sequence[Figure] = (),
    assets: Sequence[Path] = (),
) -> bytes:
    examples = [(name, e) for name, outcome in trials if (e := outcome.counterexample)]
    scenes = []
    for name, outcome in trials:
        if outcome.counterexample:
            for scene in outcome.counterexample.scenes():
                heading = f"{name} {scene.get('title', '')}".strip()
                scenes.append({"rule": outcome.rule, **scene, "title": heading})
    figures = [*compared, *(one for _, example in examples for one in example.all_figures())]
    return page(
        "trials.html",
        scripted=True,
        assets=assets,
        examples=[example for _, example in examples],
        title=title,
        trials=trials,
        table=table(trials),
        scenes=scenes,
        figures=[*map(figure_html, figures)],
    )
