"""A case on a maze whose problem may be a class of the course's own, judged by its reference."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random

from msgspec.structs import replace

from grader.authoring import Check, Invalid, Reference, ReferenceCheck, Session, check_name
from grader.search.common import mazes
from grader.search.common.layout_check import LayoutCheck
from grader.search.common.reference_problem import ReferenceProblem
from grader.search.common.suitable_mazes import Finder, GenerateMazes, Recipe
from grader.search.common.tours import Tour
from grader.search.common.walk_worker import Tabulate
from grader.search.common.walks import Truth
from grader.worlds.maze import Maze

MAX_STATES = 50_000
"""The most states of the reference's problem, which must fit in one reply and in a recording."""


class ProblemCheck(LayoutCheck, ReferenceCheck, frozen=True, kw_only=True):
    generate: GenerateMazes | None = None

    def own_class(self) -> str:
        """Name the course's class, as FILE.Name.

        It is empty for the food and corners problems, which the grader knows.
        """
        return ""

    def uses_reference(self) -> bool:
        return bool(self.own_class())

    @cached_property
    def tour(self) -> Tour:
        if self.needs_corners():
            return Tour(self.maze, self.maze.corners)
        return Tour(self.maze, self.maze.food)

    def true_problem(self, session: Session) -> Truth:
        if not self.own_class():
            return self.tour
        return ReferenceProblem(self.maze, session.reference.ask(self._whole_problem()))

    def ask_ahead(self, reference: Reference) -> None:
        reference.ask(self._whole_problem())

    def _whole_problem(self) -> Tabulate:
        return Tabulate(self.own_class(), self.layout, MAX_STATES)

    def is_fair(self) -> bool:
        return bool(self.own_class()) or LayoutCheck.is_fair(self)

    def prepared(self, layouts: Path) -> Check:
        if self.generate and self.own_class():
            self.generate.check()
            if self.generate.source:
                check_name(self.generate.source, "generate", "from")
        elif self.generate and (self.generate.given() or self.generate.source):
            message = "Only `count` has an effect on the mazes of this problem. Remove the rest."
            raise Invalid(message, "generate")
        return LayoutCheck.prepared(self, layouts)

    def course_functions(self) -> Mapping[str, bool]:
        if self.generate and self.generate.source:
            return {self.generate.source: False}
        return {}

    def generated_with(self, reference: Reference, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        layouts, recipe = Finder(reference, self.own_class(), self.generate).layouts(random)
        return [self._on(layout, recipe) for layout in layouts]

    def _on(self, layout: str, recipe: Recipe | None) -> Check:
        case = replace(self, layout=layout, generate=None)
        case.kept["recipe"] = recipe
        return case

    def smaller(self) -> Iterator[Check]:
        if not self.own_class():
            yield from LayoutCheck.smaller(self)
        elif isinstance(recipe := self.kept.get("recipe"), Recipe):
            allowed = (one for one in mazes.smaller(self.maze) if recipe.allows(Maze(one)))
            yield from (self._on(layout, recipe) for layout in allowed)
