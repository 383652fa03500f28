"""The kinds of case, by the name that a case file gives under `kind`."""

from grader.checks.agents import AgentCheck
from grader.checks.annealing import AnnealingCheck
from grader.checks.base import Check
from grader.checks.beam import BeamCheck
from grader.checks.closest_dot import ClosestDotCheck
from grader.checks.corners import CornersCheck
from grader.checks.dominance import DominanceCheck
from grader.checks.genetic import GeneticCheck
from grader.checks.heuristic import HeuristicCheck
from grader.checks.hill_climbing import HillCheck
from grader.checks.puzzle import PuzzleCheck
from grader.checks.search import SearchCheck
from grader.checks.state_space import StateSpaceCheck
from grader.checks.strength import StrengthCheck
from grader.checks.tree_search import TreeSearchCheck

KINDS: dict[str, type[Check]] = {
    "search": SearchCheck,
    "corners_problem": CornersCheck,
    "closest_dot": ClosestDotCheck,
    "heuristic": HeuristicCheck,
    "heuristic_strength": StrengthCheck,
    "tree_search": TreeSearchCheck,
    "state_space": StateSpaceCheck,
    "puzzle": PuzzleCheck,
    "dominance": DominanceCheck,
    "agent": AgentCheck,
    "hill_climbing": HillCheck,
    "annealing": AnnealingCheck,
    "beam": BeamCheck,
    "genetic": GeneticCheck,
}
