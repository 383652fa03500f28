"""For `grader run`: run one search, and rebuild its frontier from what it expanded."""

import math
from collections import defaultdict
from collections.abc import Callable

import msgspec

from grader.authoring import Fault, Session, Trial, Violation, junk, replace
from grader.search.common.plans import follow, judge_route
from grader.search.common.spaces import Move, Space, label, tabulate
from grader.search.common.tours import Tour
from grader.search.graph_search.demo_worker import Explore, Explored
from grader.search.graph_search.figures import SearchExample, mark_bad_step
from grader.search.graph_search.inputs import graph_space
from grader.search.graph_search.puzzles import PuzzleExample, key_of
from grader.search.graph_search.rules import NAMES, Finds, review, usually_finds
from grader.search.graph_search.setting import Setting
from grader.search.graph_search.tree_rules import (
    MAX_TREE_NODES,
    TREE_DISCIPLINES,
    TreeDiscipline,
    TreeReplay,
)
from grader.search.graph_search.worker import INFORMED, PuzzleData, Run
from grader.worlds.maze import Maze
from grader.worlds.puzzle import Puzzle
from grader.worlds.spec import Key

TREE = "tree_search:"


class LazyMoves(dict[Key, list[Move]]):
    """Moves that are worked out when asked for, as a maze full of dots has too many to list."""

    def __init__(self, moves: Callable[[Key], list[Move]]) -> None:
        self._moves = moves

    def __missing__(self, state: Key) -> list[Move]:
        return self.setdefault(state, self._moves(state))


def try_search(
    session: Session, setting: Setting, search: str, heuristic: str, budget: int
) -> Trial:
    """Run one search and judge it. `search` may be tree_search:STRATEGY."""
    space = _space(setting)
    request = _request(setting, search, heuristic, budget)
    try:
        found = session.ask(request)
        keys = _true_states(space, found)
    except Fault as fault:
        return Trial.faulted(trial_name(search, heuristic, search in INFORMED), fault)
    h = defaultdict(float, zip(keys, map(float, found.h or []), strict=False))
    run = Run([keys[number] for number in found.trace], found.plan)
    algorithm, finds = _demands(setting, search)
    if len(run.trace) > budget:
        algorithm = ""
    name = trial_name(search, heuristic, found.h is not None)
    rule = _tree_discipline(search)
    if rule:
        trial = _judged_tree(name, space._replace(h=h), run, rule, budget)
    else:
        trial = _judged(name, space._replace(h=h), run, algorithm, finds, budget)
    if algorithm and setting.problem == "corners" and trial.outcome.status != "passed":
        # The submission's own states may lead a correct search into another order.
        trial = _judged(name, space, run, "", "legal", budget)
    if example := trial.outcome.counterexample:
        keys_of_case = msgspec.json.decode(msgspec.json.encode(setting.spec()))
        example.input = {**keys_of_case, "algorithm": algorithm or search.removeprefix(TREE)}
        if rule:
            example.input["kind"] = "tree_search"
        if setting.sliding:
            trial.outcome.counterexample = PuzzleExample(**msgspec.structs.asdict(example))
    return trial


def _tree_discipline(search: str) -> TreeDiscipline | None:
    if not search.startswith(TREE):
        return None
    return TREE_DISCIPLINES.get(search.removeprefix(TREE))


def _request(setting: Setting, search: str, heuristic: str, budget: int) -> Explore:
    # A function that no case describes may call its heuristic as it likes.
    described = search in NAMES or search == setting.function
    any_call = setting.any_heuristic_call or not described
    request = Explore(search, setting.spec(), heuristic, budget, any_heuristic_call=any_call)
    if rule := _tree_discipline(search):
        return replace(request, search="tree_search", informed=bool(rule.h), weights=rule[1:])
    if search == setting.function:
        informed = setting.informed or setting.algorithm in INFORMED
        return replace(request, informed=informed, arguments=setting.arguments)
    return request


def _demands(setting: Setting, search: str) -> tuple[str, Finds]:
    """Say whose order the search must keep, if anyone's, and what it must find."""
    if search == setting.function:
        return setting.algorithm, setting.finds or usually_finds(setting.algorithm)
    if search in NAMES:
        return search, usually_finds(search)
    return "", "legal"


def ended(name: str, example: SearchExample, run: Run, violation: Violation | None) -> Trial:
    if violation:
        return Trial.ended(name, example, violation.message, violation.rule)
    if run.plan is None:
        return Trial.ended(name, example, "No plan was found.")
    return Trial.ended(name, example, "")


def stopped_after(budget: int) -> Violation:
    message = f"Stopped after {budget:,} expansions. Allow more with --max-expansions."
    return Violation("budget", message)


def trial_name(search: str, heuristic: str, informed: bool) -> str:
    if informed and heuristic != "given":
        return f"{search}, {heuristic}"
    return search


def _judged(name: str, space: Space, run: Run, algorithm: str, finds: Finds, budget: int) -> Trial:
    """With no `algorithm`, no order is demanded. If any plan will do as well, so will none."""
    route = follow(space, run.plan or [])
    example = SearchExample()
    example.show_plan(run.plan, route, most=None)
    best = None
    if isinstance(space.moves, LazyMoves):
        # The least cost is unknown, so the plan's own stands in.
        best = math.inf
        if run.plan is not None:
            best = sum(route.costs)
    violation, _, replay = review(algorithm, space, run, budget, best, finds)
    if len(run.trace) > budget:
        violation = stopped_after(budget)
    elif not algorithm and finds == "legal":
        violation = None
        if run.plan is not None:
            violation = judge_route(space, run.plan, route, "goal")
    example.show_trace(run.trace[:budget], replay.opened)
    if not isinstance(space.moves, LazyMoves):
        example.show_best(space, violation, finds == "fewest_actions")
    mark_bad_step(example, replay)
    return ended(name, example, run, violation)


def _judged_tree(name: str, space: Space, run: Run, rule: TreeDiscipline, budget: int) -> Trial:
    """The order is followed only as far as a case of tree search can go."""
    route = follow(space, run.plan or [])
    example = SearchExample()
    replay = TreeReplay(space, rule)
    example.show_plan(run.plan, route, most=None)
    if len(run.trace) <= min(budget, MAX_TREE_NODES):
        violation = replay.judge(run.trace, run.plan, route)
    else:
        violation = replay.judge_order(run.trace[: min(budget, MAX_TREE_NODES)])
        if not violation and len(run.trace) > budget:
            message = f"Stopped after {budget:,} expansions. Tree search can follow a cycle for "
            violation = Violation("budget", message + "ever. Allow more with --max-expansions.")
        elif not violation and run.plan is not None:
            violation = judge_route(space, run.plan, route, "goal")
    example.show_trace(run.trace[:budget], replay.opened)
    if replay.allowed:
        example.bad_step = len(replay.opened)
        example.allowed = replay.allowed[:20]
        example.bad_priority = replay.bad_priority
    return ended(name, example, run, violation)


def _puzzle_space(given: PuzzleData) -> Space:
    puzzle = Puzzle(given.goal, given.width)

    def moves(state: Key) -> list[Move]:
        board = tuple(map(int, str(state).split()))
        return [(key_of(to), action, cost) for to, action, cost in puzzle.successors(board)]

    return Space(key_of(given.board), LazyMoves(moves), frozenset([key_of(given.goal)]), {})


def _space(setting: Setting) -> Space:
    if setting.sliding:
        return _puzzle_space(setting.sliding)
    if setting.graph:
        return graph_space(setting.graph)
    if setting.problem == "position":
        return tabulate(setting.spec().build())
    maze = Maze(setting.layout)
    if setting.problem == "corners":
        tour = Tour(maze, maze.corners)
    else:
        tour = Tour(maze, maze.food)
    size = len(maze.cells)
    cells = {cell: n for n, cell in enumerate(maze.cells)}

    def key(state: int) -> Key:
        return (*tour.position(state), state // size)

    def moves(state: Key) -> list[Move]:
        x, y, mask = map(int, state)
        return [(key(to), action, 1) for action, to in tour.moves(mask * size + cells[x, y])]

    return Space(key(tour.start), LazyMoves(moves), frozenset((*c, 0) for c in cells), {})


def _true_states(space: Space, found: Explored) -> list[Key]:
    """Find what each numbered state stands for, going by the actions that led to it."""
    keys = [space.start]
    sources_known = all(source <= n for n, (source, _) in enumerate(found.origins))
    if not sources_known or max(found.trace, default=0) > len(found.origins):
        raise junk()
    for source, action in found.origins:
        targets = [to for to, name, _ in space.moves[keys[source]] if name[:60] == action]
        if not targets:
            message = f"The problem offers {action!r} at {label(keys[source][:2])}, where that is "
            raise Fault(
                "failed", "illegal_move", message + "no legal move. Run `grader -q corners`."
            )
        keys.append(targets[0])
    return keys
