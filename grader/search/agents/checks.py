"""One game of a reflex or a planning agent."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Fault, Invalid, Session, Verdict, Violation
from grader.search.agents import diagnoses, rules
from grader.search.agents.figures import GameExample
from grader.search.agents.games import moments, play_agent
from grader.search.agents.inputs import calm_corridors
from grader.search.common import mazes
from grader.search.common.layouts import read_layout
from grader.search.common.seeded import SEEDS, SeededCheck
from grader.worlds.game import GameState, Turn, opening
from grader.worlds.maze import Maze

_game = lru_cache(maxsize=64)(rules.Game)  # The seeded copies of a written case share its table.


class AgentCheck(SeededCheck, frozen=True, kw_only=True):
    agent: Literal["reflex", "planning"]
    layout: str = ""
    ghosts: Literal["random", "still"] = "random"
    moves: Annotated[int, Meta(ge=1, le=10_000)] = 20
    """When a game that need not be won is called off."""

    EXAMPLE = GameExample

    def functions(self) -> Sequence[str]:
        return [f"agents.{self.agent}_agent"]

    def prepared(self, layouts: Path) -> Check:
        self.check_keys(["layout"], ["ghosts", "moves"])
        if self.generate:
            return self
        case = replace(self, layout=str(read_layout(self.layout, layouts)))
        if not case.playable():
            raise Invalid("Give Pacman a dot to eat and a cell to move to.", "layout")
        if self.agent == "planning" and case.to_win is None:
            message = f"The game has over {rules.MAX_GAME_STATES:,} states, too many to plan in. "
            raise Invalid(message + "Use a smaller maze or fewer dots.", "layout")
        return case

    @cached_property
    def game(self) -> rules.Game:
        return _game(self.layout)

    @property
    def maze(self) -> Maze:
        return self.game.maze

    @property
    def to_win(self) -> dict[GameState, float] | None:
        return self.game.to_win

    def playable(self) -> bool:
        return bool(self.maze.food and self.maze.moves(self.maze.start))

    def copies(self) -> int:
        if self.agent == "reflex":
            return 4
        return 2

    def judge(self, session: Session) -> Verdict:
        still = self.ghosts == "still" or not self.maze.ghosts
        to_win = None
        if still and self.agent == "planning":
            to_win = self.to_win
        moves = self.moves
        if to_win and to_win[opening(self.maze)] < math.inf:
            moves = int(to_win[opening(self.maze)])
        game = play_agent(session, f"{self.agent}_agent", self.maze, self.seed or 0, not still)
        turns: list[Turn] = []
        try:
            for turn in islice(game, moves):
                turns.append(turn)
                if violation := self._violation(turn, to_win):
                    return Verdict.failed(violation, self._example(turns, to_win))
        except Fault as fault:
            if fault.status == "not_implemented":
                raise
            return Verdict.faulted(fault, GameExample(game=moments(self.maze, turns)))
        return Verdict()

    def _violation(self, turn: Turn, to_win: dict[GameState, float] | None) -> Violation | None:
        if violation := rules.judge_safety(turn.before, turn.action):
            return violation
        if self.agent == "reflex":
            return rules.judge_eating(turn.before, turn.action)
        if not to_win:
            return None
        return rules.judge_progress(turn.before, turn.action, to_win)

    def _example(self, turns: list[Turn], to_win: dict[GameState, float] | None) -> GameExample:
        """Draw a game whose last turn is at fault."""
        last = turns[-1]
        cells = dict(self.maze.moves(last.before.position))
        allowed = [
            cell
            for action, cell in cells.items()
            if not self._violation(last._replace(action=action), to_win)
        ]
        game = moments(self.maze, turns)
        return GameExample(game=game, allowed=allowed, wrong=cells[last.action])

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if verdict.status == "crashed" and "has no attribute 'score'" in verdict.message:
            return diagnoses.NO_SCORE
        if verdict.failure != (None, "not_optimal"):
            return None
        for said, rooms in diagnoses.STEPS:
            for rows in rooms:
                probe = replace(self, layout=diagnoses.walled(rows), ghosts="still")
                if (found := probe.judge(session)).status != "passed":
                    if found.status == "failed" and not found.cause:
                        return said
                    return None
        return None

    def generated(self, random: Random) -> Sequence[Check]:
        cases = [*SeededCheck.generated(self, random)]
        if not self.generate or self.agent != "reflex":
            return cases
        for layout in calm_corridors():
            keys = {"layout": layout, "ghosts": "still", "seed": random.randrange(SEEDS)}
            cases.append(replace(self, generate=None, **keys))
        return cases

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        maze = Maze(mazes.food_layout(random, [1], 4 + int(2 * progress)))
        free = [cell for cell in maze.cells if cell != maze.start]
        planning = self.agent == "planning"
        if planning:
            moves = 8
            dots = random.randint(1, 3)
        else:
            moves = 12
            dots = len(free) * 2 // 3
        extras = random.choice(("", "G", "G", "GG", "Go", "Go", "GGo"))
        symbols = dict(
            zip(random.sample(free, len(free)), "." + extras + "." * (dots - 1), strict=False)
        )
        rows = [
            "".join(symbols.get((x, y), c.replace(".", " ")) for x, c in enumerate(row))
            for y, row in enumerate(reversed(maze.rows))
        ]
        case = replace(self, layout="\n".join(reversed(rows)) + "\n", moves=moves)
        if planning and random.random() < 0.6:
            return replace(case, ghosts="still")
        return case

    def simpler(self) -> Iterator[Check]:
        rows = self.maze.rows
        drawings = ["\n".join(rows[:y] + rows[y + 1 :]) for y in range(1, len(rows) - 1)]
        for x in range(1, len(rows[0]) - 1):
            drawings.append("\n".join(row[:x] + row[x + 1 :] for row in rows))
        text = "\n".join(rows)
        for n, symbol in enumerate(text):
            drawings += [text[:n] + new + text[n + 1 :] for new in "% " if symbol in " .oG"]
        cases = (replace(self, layout=drawing + "\n") for drawing in drawings if "P" in drawing)
        return (case for case in cases if case.playable())

    def complexity(self) -> tuple[float, ...]:
        return len(self.maze.cells), len(self.layout), sum(map(self.layout.count, ".oG"))
