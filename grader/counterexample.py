"""A failing input, and the place in the evidence where it goes wrong."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from msgspec import Struct

from grader.figures import Figure

CaseKeys = dict[str, Any]
"""The keys of a case file, as JSON."""
Facts = list[tuple[str, str]]
"""Pairs of a name and a value."""
Scene = dict[str, object]
"""Data for a script of the page. The script's `VIEWS[scene["type"]]` draws it."""


class Counterexample(Struct, omit_defaults=True):
    """Most topics fill in `facts` and `figures`, which every report can draw.

    A topic with drawings of its own makes a subclass. It gives each new field a default, overrides
    the methods below, and names the subclass as `EXAMPLE` in its kind of case.
    """

    input: CaseKeys = {}
    """The case that reruns it. The grader fills in this field and the next three."""
    generated: bool = False
    shrunk: bool = False
    size: int = 0
    facts: Facts = []
    figures: list[Figure] = []

    SUBJECT: ClassVar[str] = "Program"
    """The heading over the programs that `grader run` compares."""

    def picture(self) -> list[str]:
        """The topic's own drawing, as lines of ASCII."""
        return []

    def details(self) -> Facts:
        """What stands below `picture`."""
        return []

    def scenes(self) -> list[Scene]:
        """The topic's own drawings on the page. They share one slider."""
        return []

    def assets(self) -> Sequence[Path]:
        """The scripts and styles that draw `scenes`."""
        return ()

    def page_details(self) -> Facts:
        """What stands below `scenes`."""
        return []

    def all_figures(self) -> list[Figure]:
        """`figures`, and any that are made from the topic's own fields."""
        return self.figures

    def measures(self) -> Facts:
        """This program's row in the table of `grader run`."""
        return []

    def case_keys(self) -> CaseKeys:
        """`input`, as it is offered to be saved."""
        return self.input
