"""Models of common mistakes. One is named only if it alone explains every run."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from grader.authoring import Diagnosis
from grader.search.common.plans import follow
from grader.search.common.spaces import Space, exceeds
from grader.search.graph_search.order import (
    ASTAR,
    DISCIPLINES,
    BestFirst,
    Discipline,
    best_replay,
    replay,
)
from grader.search.graph_search.rules import NAMES, expansion_budget
from grader.search.graph_search.worker import Run

Evidence = Sequence[tuple[Space, Run]]
Model = Callable[[Space, Run], bool]

HINTS = {
    "goal_on_generation": "The goal is tested when it is generated. The first path found to a goal "
    "need not be the cheapest: when is a state's cost final?",
    "closed_on_insertion": "States are closed when they are put on the frontier, so a cheaper path "
    "to one that is still waiting is thrown away. When is a state's cost final?",
    "no_closed_set": "Your search follows a cycle for ever, and expands the same states again and "
    "again. It needs a closed set. Check that each expanded state is added to it, and check the "
    "test that skips a closed state.",
    "requeued_at_equal_cost": "A state goes back on the frontier for a path that is only as cheap "
    "as the best so far, so a cycle of free moves never ends.",
    "heuristic_left_out": "The order is that of uniform-cost search: h is left out of the priority.",
    "heuristic_summed": "h is summed along the path. An estimate belongs to one state, and must "
    "not be passed on to its successors as if it were a cost.",
    "step_cost_only": "The priority uses the cost of the last step, not of the whole path.",
    "no_reopening": "There is no reopening. Under an inconsistent heuristic, a cheaper path can "
    "reach a state after it was expanded. What should happen to that state?",
    "costs_ignored": "Your search does exactly the same when the costs are changed, so the costs "
    "never reach the priority. A child's g must be its parent's g plus the cost of the action, and "
    "the frontier must be ordered by a priority that contains g.",
    "greedy_reopens": "Your search expands a state again each time that it finds a cheaper path to "
    "it. Only A* needs that. Greedy search must ignore the costs, and skip every state that it has "
    "already expanded.",
    "parallel_edges": "Your search fails as soon as two actions lead from a state to the same "
    "successor. Keep each action together with its own cost.",
    "made_up_infinity": "Your search passes on the same graph when all the costs are made smaller. "
    "Does a large number stand for 'not reached yet'? Use math.inf for that.",
    "costs_rounded": "Your search passes on the same graph when all the numbers are multiplied by a "
    "large factor. So it loses small differences. Do not round g or h, do not add a constant to a "
    "cost, and compare them exactly.",
    "plan_reversed": "The plan is reversed: it lists the actions from the goal back to the start.",
    "shared_plan": "Your plan has an action for every state that the search looked at, and not "
    "only for those on the way to the goal. Each node needs a list of its own: `plan + [action]` "
    "makes a new one, while `plan.append(action)` changes the list that all the nodes share.",
    "plan_off_by_one": "The plan is off by one: it lacks its first or last action, or has one too "
    "many. Check where the path begins and ends.",
    "state_assumptions": "The same graph passes when its states are plain strings. So your "
    "code assumes too much about states. They may not support `<`: in a heap, put a counter that "
    "grows with each push before the state. A state may count as false in an `if`, as 0 does. Only "
    "== says whether two states are the same: `is`, hash() and str() do not.",
}


CLOSED_SET = Diagnosis(
    "closed_set",
    "When two paths lead to a state, your search expands it only once. Tree search must expand it "
    "once for each path. Remove the closed set, and do not skip any successor.",
)


def named(name: str) -> Diagnosis:
    return Diagnosis(name, HINTS[name])


def diagnose(algorithm: str, evidence: Evidence) -> Diagnosis | None:
    fitting = {
        diagnosis
        for diagnosis, model in _suspects(algorithm)
        if all(_is_whole(space, run) and model(space, run) for space, run in evidence)
    }
    if len(fitting) == 1:
        return fitting.pop()
    return None


def _suspects(algorithm: str) -> list[tuple[Diagnosis, Model]]:
    suspects: list[tuple[Diagnosis, Model]] = [
        (named("plan_reversed"), partial(_solves_after, _reversals)),
        (named("plan_off_by_one"), partial(_solves_after, _near_misses)),
        (named("shared_plan"), _lists_every_step),
    ]
    if algorithm:
        suspects += _wrong_frontiers(algorithm)
    for name, discipline in _variants(algorithm or "ucs"):
        suspects.append((named(name), partial(_follows, discipline)))
    return suspects


def _wrong_frontiers(algorithm: str) -> list[tuple[Diagnosis, Model]]:
    """Model each way in which the search could be another algorithm than the one asked for."""
    suspects: list[tuple[Diagnosis, Model]] = []
    for other, name in NAMES.items():
        hint = f"This is the wrong frontier. {name} expands states in just this order. "
        wrong = Diagnosis("wrong_frontier", hint + "Which state should leave yours next?")
        if (algorithm, other) == ("astar", "ucs"):
            wrong = named("heuristic_left_out")
        if other != algorithm:
            suspects.append((wrong, partial(_runs_as, other)))
        if other == "astar" and algorithm == "greedy":
            suspects.append((wrong, partial(_follows, ASTAR._replace(reopens=False))))
    return suspects


def _variants(algorithm: str) -> list[tuple[str, Discipline]]:
    if algorithm == "greedy":
        return [("heuristic_summed", Discipline("", lambda g, cost, h: g + h))]
    if algorithm not in ("ucs", "astar"):
        return []
    right = DISCIPLINES[algorithm]._replace(reopens=False)
    variants = [
        ("goal_on_generation", right._replace(goal_on_generation=True)),
        ("goal_on_generation", DISCIPLINES[algorithm]._replace(goal_on_generation=True)),
        ("goal_on_generation", right._replace(goal_on_generation=True, relaxes=False)),
        ("closed_on_insertion", right._replace(relaxes=False)),
        ("closed_on_insertion", right._replace(relaxes=False, relaxes_goals=False)),
        ("step_cost_only", right._replace(extend=lambda g, cost, h: cost)),
    ]
    if algorithm == "astar":
        summed = Discipline("", lambda g, cost, h: g + cost + h)
        variants += [("heuristic_summed", summed), ("no_reopening", right)]
    return variants


def _is_whole(space: Space, run: Run) -> bool:
    return len(run.trace) <= expansion_budget(space)


def _runs_as(algorithm: str, space: Space, run: Run) -> bool:
    route = follow(space, run.plan or [])
    if run.plan is None or not route.reaches(space.goals):
        return False
    return best_replay(algorithm, space, run.trace, route.states[-1]).bad_state is None


def _follows(discipline: Discipline, space: Space, run: Run) -> bool:
    """Whether a best-first search with this discipline explains both the trace and the plan."""
    route = follow(space, run.plan or [])
    if run.plan is None or not route.reaches(space.goals):
        return False
    frontier = BestFirst(space, discipline)
    goal = route.states[-1]
    if replay(frontier, run.trace, goal).bad_state is not None:
        return False
    if discipline.goal_on_generation:
        parents = {s for s in run.trace if any(to in space.goals for to, _, _ in space.moves[s])}
        return not run.plan or parents == {run.trace[-1]}
    g = 0.0
    for state, cost in zip(route.states[1:], route.costs, strict=True):
        g = discipline.extend(g, cost, space.h[state])
    return not exceeds(g, frontier.g[goal]) and not exceeds(frontier.g[goal], g)


def _lists_every_step(space: Space, run: Run) -> bool:
    """Whether the plan has as many of the generated actions as there were states to expand."""
    generated = Counter(action for state in run.trace for _, action, _ in space.moves[state])
    plan = run.plan or []
    return len(plan) >= len(set(run.trace) - space.goals) > 0 and Counter(plan) <= generated


def _solves_after(
    repairs: Callable[[Space, list[str]], list[list[str]]], space: Space, run: Run
) -> bool:
    """Whether one of the repairs turns the run's plan into one that reaches a goal."""
    if run.plan is None:
        return False
    if not run.plan and space.start in space.goals:
        return True
    return any(follow(space, plan).reaches(space.goals) for plan in repairs(space, run.plan))


def _reversals(space: Space, plan: list[str]) -> list[list[str]]:
    return [plan[::-1]]


def _near_misses(space: Space, plan: list[str]) -> list[list[str]]:
    if follow(space, plan).reaches(space.goals):
        return []
    firsts = space.moves[space.start]
    lasts = space.moves[follow(space, plan).states[-1]]
    return [
        plan[1:],
        plan[:-1],
        *([action, *plan] for _, action, _ in firsts),
        *([*plan, action] for _, action, _ in lasts),
    ]
