"""Correct programs in many styles, and programs with one bug each."""

from . import astar, bfs, closest_dot, corners, dfs, greedy, heuristics, ucs
from .catalog import PROGRAMS

__all__ = [
    "PROGRAMS",
    "astar",
    "bfs",
    "closest_dot",
    "corners",
    "dfs",
    "greedy",
    "heuristics",
    "ucs",
]
