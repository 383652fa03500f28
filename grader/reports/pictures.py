"""Draw a counterexample in plain ASCII."""

from collections.abc import Iterator

from grader.counterexample import Counterexample, Facts
from grader.reports.tables import aligned
from grader.reports.text import around


def draw(example: Counterexample) -> list[str]:
    """Give the lines of its picture, its figures and its facts, with an empty line between them."""
    blocks = [example.picture()]
    for figure in example.all_figures():
        from grader.reports.figures import draw_figure  # Most runs have no figure to draw.

        blocks.append(draw_figure(figure))
    facts = example.details() + example.facts
    if not example.facts and not any(blocks):
        facts += settings(example)
    blocks.append(aligned(_rows(facts), gap=1))
    return [line for block in blocks if block for line in ("", *block)][1:]


def _rows(facts: Facts) -> Iterator[tuple[str, str]]:
    """A value of several lines keeps them, each below the one before."""
    for name, value in facts:
        first, *others = value.split("\n")
        yield f"{name}:", first
        for line in others:
            yield "", line


def settings(example: Counterexample) -> Facts:
    """Give the input as it is written, for a program that gave nothing to draw."""
    facts = []
    for key, value in example.input.items():
        if value and isinstance(value, list):
            facts.append((key, around([str(item) for item in value])))
        elif key != "kind":
            facts.append((key, str(value)))
    return facts
