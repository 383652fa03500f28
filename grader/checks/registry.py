"""The kinds of case, by the name that a case file gives under `kind`."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from grader.checks.base import Check

CLASSES = {
    "search": ("search", "SearchCheck"),
    "corners_problem": ("corners", "CornersCheck"),
    "closest_dot": ("closest_dot", "ClosestDotCheck"),
    "heuristic": ("heuristic", "HeuristicCheck"),
    "heuristic_strength": ("strength", "StrengthCheck"),
    "tree_search": ("tree_search", "TreeSearchCheck"),
    "state_space": ("state_space", "StateSpaceCheck"),
    "puzzle": ("puzzle", "PuzzleCheck"),
    "dominance": ("dominance", "DominanceCheck"),
    "agent": ("agents", "AgentCheck"),
    "hill_climbing": ("hill_climbing", "HillCheck"),
    "annealing": ("annealing", "AnnealingCheck"),
    "beam": ("beam", "BeamCheck"),
    "genetic": ("genetic", "GeneticCheck"),
}
"""A module of this package, and its class."""


class Kinds(Mapping[str, type[Check]]):
    """Imports a kind when a case first needs it, as a run of one question needs few."""

    def __getitem__(self, kind: str) -> type[Check]:
        module, name = CLASSES[kind]
        check: type[Check] = getattr(import_module(f"grader.checks.{module}"), name)
        return check

    def __iter__(self) -> Iterator[str]:
        return iter(CLASSES)

    def __len__(self) -> int:
        return len(CLASSES)


KINDS = Kinds()
