"""The kind of case `game_tree`: its keys, what it asks, and how it shrinks."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Literal

from grader.authoring import (
    Check,
    Counterexample,
    Fault,
    Generate,
    Invalid,
    Session,
    Verdict,
    junk,
    replace,
)

from .figures import drawing
from .inputs import random_tree, simpler
from .rules import judge_search, leaves
from .worker import MOVES, Game, Search, Tree, subtrees


class GameTreeCheck(Check, frozen=True, kw_only=True):
    function: Literal["minimax", "alpha_beta"]
    tree: Tree = None
    generate: Generate | None = None

    def prepared(self, layouts: Path) -> "GameTreeCheck":
        if self.generate and self.tree is None:
            return self
        if self.generate or not isinstance(self.tree, list):
            raise Invalid("Give either `generate`, or a `tree` such as [[3, 12], [2, 4]].")
        return replace(self, tree=_parsed(self.tree))

    def functions(self) -> list[str]:
        return [f"games.{self.function}"]

    def judge(self, session: Session) -> Verdict:
        try:
            answer = session.ask(Search(self.function, self.tree))
        except Fault as fault:
            return Verdict.faulted(fault, Counterexample(figures=[drawing(self.tree, [])]))
        # The submission shares the worker's process, so it can send any answer of the right type.
        is_move = answer.move in Game(self.tree).moves("")
        are_leaves = set(answer.read) <= set(leaves(self.tree))
        if not (is_move and are_leaves):
            raise junk()
        answer = answer._replace(read=list(dict.fromkeys(answer.read)))
        broken = judge_search(self.tree, answer, prunes=self.function == "alpha_beta")
        if not broken:
            return Verdict()
        violation, state = broken
        figure = drawing(self.tree, answer.read, state)
        return Verdict.failed(violation, Counterexample(figures=[figure]))

    def generated(self, random: Random) -> list["GameTreeCheck"]:
        if not self.generate:
            return []
        trees = [random_tree(random) for _ in range(self.generate.count)]
        cases = [replace(self, tree=tree, generate=None) for tree in trees]
        return sorted(cases, key=GameTreeCheck.complexity)

    def smaller(self) -> Iterator["GameTreeCheck"]:
        return (replace(self, tree=tree) for tree in simpler(self.tree))

    def complexity(self) -> tuple[int, int]:
        nodes = subtrees(self.tree).values()
        return len(nodes), sum(abs(node) for node in nodes if isinstance(node, int))


def _parsed(tree: Tree) -> Tree:
    """A key of no particular type reaches a topic as lists and text."""
    if isinstance(tree, list) and 1 <= len(tree) <= len(MOVES):
        return [_parsed(child) for child in tree]
    if isinstance(tree, str) and re.fullmatch(r"[-+]?[0-9]{1,15}", tree):
        return int(tree)
    message = f"A node is a whole number of up to 15 digits, or a list of 1 to {len(MOVES)} nodes."
    raise Invalid(f"{message} Correct {str(tree)[:50]}.", "tree")
