"""Released constants and type aliases that today's code lacks, or has in another shape.

Where two modules had one name for two values, the module's name stands in front.
"""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta

T = TypeVar("T")
Arguments = Mapping[str, object]
Cell = tuple[int, ...]
Number = Annotated[int, Meta(ge=0)]
Run = tuple[tuple[int, ...], ...]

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
DIAGNOSES = {"inadmissible": "overestimates", "inconsistent": "falls_too_fast"}
ENUMERATED = 20_000
EXHAUSTED = ("time", "memory", "disk", "processes", "evidence", "ended", "junk")
GENETIC_AFTER_PARTS = 10
HILL_CLIMBING_AFTER_PARTS = 20
PROBES = 20
ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))

SEARCHES = {
    "dfs": "depthFirstSearch",
    "bfs": "breadthFirstSearch",
    "ucs": "uniformCostSearch",
    "greedy": "greedySearch",
    "astar": "aStarSearch",
}
MODULES = ("search", "problems", "heuristics", "local_search", "agents")
USUAL = (*MODULES, "searchAgents")
CS188_BLANK = re.compile(rb'YOUR CODE HERE \*\*\*"\s*util\.raiseNotDefined\(\)')
ON_TOPIC = re.compile(
    rb"(?i)(?:def|class) +(?:(?:depth_?first|breadth_?first|uniform_?cost|greedy|a_?star)_?search"
    rb"|cornersproblem|(?:corners|food)_?heuristic|path_to_closest_dot|hill_climbing)"
)
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_MONTH = r"(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
NAMED_MONTH = (f"{_DAY}[- ]{_MONTH}", f"{_MONTH}[- ]{_DAY}")
WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
TIME = re.compile(
    r"(?i)(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:(?:T|,? +(?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?= ?[AP]))"
    r" *(?:([AP])\.?M\.?)?)?"
    r" *(?:(Z|UTC|GMT)|(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?)?"
)

ENTER, LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"
MAX_SAVED = 100
STYLES: dict[str, dict[str, Any]] = {
    "%": {"fg": "blue", "bg": "blue"},
    "-": {"dim": True},
    "P": {"fg": "bright_yellow", "bold": True},
    "G": {"fg": "red", "bold": True},
    "g": {"fg": "cyan"},
    "X": {"fg": "red", "bold": True},
    **{mark: {"fg": "green", "bold": True} for mark in "^v><"},
    **{mark: {"bold": True} for mark in ".o"},
}
