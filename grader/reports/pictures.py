"""Draw a counterexample in plain ASCII."""

from collections.abc import Iterator

from grader.counterexample import Counterexample, Facts
from grader.reports.tables import aligned
from grader.reports.text import around


def draw(example: Counterexample) -> list[str]:
    lines = example.picture()
    for figure in example.all_figures():
        from grader.reports.figures import draw_figure

        lines += ["", *draw_figure(figure)] if lines else draw_figure(figure)
    facts = example.details() + (example.facts or ([] if lines else _settings(example)))
    gap = [""] if lines and facts else []
    return lines + gap + aligned(_rows(facts), gap=1)


def _rows(facts: Facts) -> Iterator[tuple[str, str]]:
    """A value of several lines keeps them, each below the one before."""
    for name, value in facts:
        first, *others = value.split("\n")
        yield f"{name}:", first
        for line in others:
            yield "", line


def _settings(example: Counterexample) -> Facts:
    """The input as it is written, when the program gave nothing to draw."""
    return [
        (key, around([*map(str, value)]) if isinstance(value, list) else str(value))
        for key, value in example.input.items()
        if key != "kind"
    ]
