"""Run one search, and rebuild its frontier from what it expanded."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.checks.inputs.graphs import graph_space
from grader.record import CaseResult, Counterexample, Key, Step, label
from grader.reports.trial import Trial
from grader.rules.order import Opened
from grader.rules.plans import Breach, follow, judge_route
from grader.rules.search import NAMES, Run, review
from grader.rules.space import Move, Space, tabulate
from grader.rules.tours import Tour
from grader.runner.faults import Fault
from grader.runner.session import Session
from grader.trials.outcomes import ended, faulted
from grader.trials.setting import Setting
from grader.worlds.maze import Maze
from grader.worlds.spec import build

Number = Annotated[int, Meta(ge=0)]


class Explored(Struct):
    """States are numbered in the order in which they were generated."""

    trace: list[Number]
    plan: list[str] | None
    origins: list[tuple[Number, str]]
    h: list[float | Literal["inf", "-inf"]] | None


class Unfolding(dict[Key, list[Move]]):
    """Moves that are worked out when asked for, as a maze full of dots has too many to list."""

    def __init__(self, moves: Callable[[Key], list[Move]]) -> None:
        self._moves = moves

    def __missing__(self, state: Key) -> list[Move]:
        return self.setdefault(state, self._moves(state))


def try_search(
    session: Session, setting: Setting, search: str, heuristic: str, budget: int
) -> Trial:
    spec, space = setting.spec(), _space(setting)
    try:
        found = session.ask(
            "explore", Explored, search=search, spec=spec, heuristic=heuristic, budget=budget
        )
        keys = _true_states(space, found)
    except Fault as fault:
        informed = search in ("greedy", "astar")
        return Trial(_name(search, heuristic, informed), faulted(fault, session.output()))
    h = defaultdict(float, zip(keys, map(float, found.h or []), strict=False))
    run = Run([keys[number] for number in found.trace], found.plan)
    ranked = search in NAMES and len(run.trace) <= budget
    outcome = _outcome(space._replace(h=h), run, search if ranked else "", budget)
    if ranked and setting.problem == "corners" and outcome.status != "passed":
        # The submission's own states may lead a correct search into another order.
        outcome = _outcome(space, run, "", budget)
    if outcome.counterexample:
        outcome.counterexample.input = {**spec, "algorithm": search}
    outcome.output = session.output()
    return Trial(_name(search, heuristic, found.h is not None), outcome)


def _name(search: str, heuristic: str, informed: bool) -> str:
    return f"{search}, {heuristic}" if informed and heuristic != "given" else search


def _outcome(space: Space, run: Run, algorithm: str, budget: int) -> CaseResult:
    """With no `algorithm`, no order is demanded."""
    route, trace = follow(space, run.plan or []), run.trace[:budget]
    whole = run.plan is not None and route.bad_action is None
    example = Counterexample(
        plan=run.plan and [action[:60] for action in run.plan],
        path=route.states if run.plan is not None else [],
        bad_action=route.bad_action,
        cost=sum(route.costs) if whole else None,
    )
    breach = None if run.plan is None else judge_route(space, run.plan, route, "goal")
    if len(run.trace) > budget:
        message = f"Stopped after {budget:,} expansions. Allow more with --max-expansions."
        breach = Breach("budget", message)
    if algorithm:
        # Where the space is not listed in full, the least cost is unknown and goes unjudged.
        unknown = math.inf if run.plan is None else sum(route.costs)
        best = unknown if isinstance(space.moves, Unfolding) else None
        breach, _, replay, _ = review(algorithm, space, run, budget, best)
        opened = replay.opened + [[]] * (len(trace) - len(replay.opened))
        if replay.bad_state is not None:
            example.bad_step, example.allowed = len(replay.opened), replay.frontier.allowed()[:20]
    else:
        opened = _generated(space, trace)
    example.trace = [*map(Step, trace, opened)]
    return ended(example, breach, "No plan was found." if run.plan is None else "")


def _generated(space: Space, trace: Sequence[Key]) -> list[Opened]:
    seen, opened = {space.start}, list[Opened]()
    for state in trace:
        fresh = dict.fromkeys(to for to, _, _ in space.moves[state] if to not in seen)
        seen.update(fresh)
        opened.append([*fresh.items()])
    return opened


def _space(setting: Setting) -> Space:
    if setting.graph:
        return graph_space(setting.graph)
    if setting.problem == "position":
        return tabulate(build({**setting.spec(), "heuristic": "zero"}))
    maze = Maze(setting.layout)
    tour = Tour(maze, maze.corners if setting.problem == "corners" else maze.food)
    size, cells = len(maze.cells), {cell: n for n, cell in enumerate(maze.cells)}

    def key(state: int) -> Key:
        return (*tour.position(state), state // size)

    def moves(state: Key) -> list[Move]:
        x, y, mask = map(int, state)
        return [(key(to), action, 1) for action, to in tour.moves(mask * size + cells[x, y])]

    return Space(key(tour.start), Unfolding(moves), frozenset((*c, 0) for c in cells), {})


def _true_states(space: Space, found: Explored) -> list[Key]:
    """What each numbered state stands for, going by the actions that led to it."""
    keys = [space.start]
    sources_known = all(source <= n for n, (source, _) in enumerate(found.origins))
    if not sources_known or max(found.trace, default=0) > len(found.origins):
        raise Fault("crashed", "junk", "The grader got no valid result.")
    for source, action in found.origins:
        targets = [to for to, name, _ in space.moves[keys[source]] if name[:60] == action]
        if not targets:
            message = f"The problem offers {action!r} at {label(keys[source][:2])}, where that is "
            raise Fault(
                "failed", "illegal_move", message + "no legal move. Run `grader -q corners`."
            )
        keys.append(targets[0])
    return keys
