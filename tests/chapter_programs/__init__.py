"""Two correct programs for the rest of the chapter, and typical bugs as edits of the first."""

from pathlib import Path

from support import submission

FILES = {
    "tree_search": "search",
    "state_space": "problems",
    "dominance": "heuristics",
    "agents": "agents",
    "hill_climbing": "local_search",
    "annealing": "local_search",
    "beam": "local_search",
    "genetic": "local_search",
}


def source(style):
    return Path(__file__).with_name(f"{style}.py").read_text(encoding="utf-8")


def submit(folder, question, code):
    """A copy of the reference, in which `code` replaces the model answer."""
    return submission(folder, **{FILES[question]: code})
