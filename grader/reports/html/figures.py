"""The general figures on the page."""

from grader.figures import Figure
from grader.reports.figures import draw_figure


def figure_text(figure: Figure) -> str:
    return "\n".join(draw_figure(figure))
