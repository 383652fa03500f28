"""More searches, and the capsule problem. Your course may ask for only some of them.

A search may use these methods of its problem:

    problem.start_state()
    problem.is_goal(state)
    problem.successors(state)    a list of Successor(state, action, cost); a call is one expansion

Every search here must:

- Return the actions from the start to a goal, as a list or a tuple. Return [] if the start is a
  goal, and None if no goal can be reached.
- Work on any graph: with cycles, self-loops, two edges between the same states, one action name
  used in many states, and costs that are zero, fractions, tiny or huge. No cost is negative.
- Work with any states. They are hashable and never None, but may be falsy, like 0, and may not
  support `<`. Compare them with `==`.
- Set no limit of its own on the length of a plan, or on the number of rounds or searches.
- Keep nothing from one call to the next.

g is the cost of a path, and h is heuristic(state, problem). You may break ties in any way, take
successors in any order, and use recursion.
"""

from grader.api import Heuristic, Plan, Problem, State, Successor, TwoWayProblem
from grader.worlds.maze import Maze


def iterative_deepening_search(problem: Problem) -> Plan | None:
    """Search depth-first in rounds, and return a plan with the fewest actions.

    Each round begins again at the start, and goes no deeper than its limit. The first limit is 0
    or 1, and each later one is 1 higher. On S -> A -> B -> G, the rounds expand S, then S A, and
    then S A B. You may test for a goal when you generate a state, or when you visit it. A plan may
    have over 300 actions.

    You may skip a state that is on the current path, or one that this round has already reached
    in as few actions. Do not skip a state only because you have seen it. Stop with None when
    another round could find nothing new.

    You may remember successors between rounds. Then call `is_goal` on every state that a round
    visits, or the grader cannot see your rounds.
    """
    raise NotImplementedError


def ida_star_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Search depth-first in rounds under a bound on g + h, and return a cheapest plan.

    Each round begins again at the start. It cuts off every path whose g + h is over the bound: it
    neither expands that state nor accepts it as a goal. The first bound is h of the start. The
    next is the least g + h that was cut off: if a round cuts off 7, 4.5 and 9, it is 4.5. Stop
    with None when nothing was cut off.

    The heuristic is admissible, but need not be consistent. You may skip a state that is on the
    current path, or one that this round has already reached as cheaply. Do not skip a state only
    because you have seen it.

    You may remember successors between rounds. Then call `is_goal` or the heuristic on every state
    that a round visits, or the grader cannot see your rounds.
    """
    raise NotImplementedError


def weighted_astar_search(problem: Problem, heuristic: Heuristic, weight: float) -> Plan | None:
    """Expand a state of least g + weight * h, and stop when a goal leaves the frontier.

    With a weight of 2, a state with g = 4 and h = 1 goes before one with g = 1 and h = 3. The
    weight is at least 1, and the heuristic is consistent. The plan may cost up to `weight` times
    the least cost.

    Remember the expanded states. A cheaper path to a state on the frontier must count. For a
    cheaper path to an expanded state, you may choose: always reopen the state, or never.
    """
    raise NotImplementedError


def enforced_hill_climbing(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Search breadth-first for a nearest state of lower h, move there, and repeat until a goal.

    Nearest means in the fewest actions, and lower means strictly below the h of the state where
    this search began. From h = 5, a state with h = 4 that is one action away is taken before one
    with h = 1 that is two away. Expand nothing that is further away than the state you take. Each
    search has a new closed set of its own. The plan is all the moves, one after another.

    h is 0 at the goals and nowhere else, and it may overestimate. If a search runs out of states,
    you are at a dead end. Then return None, even if another earlier move would have led to a goal.
    """
    raise NotImplementedError


def bidirectional_search(problem: TwoWayProblem) -> Plan | None:
    """Search breadth-first from the start and from the goal. Return a plan of fewest actions.

    There is one goal, `problem.goal_state()`. `problem.predecessors(state)` lists the moves into a
    state, and a call is one expansion. If "go" leads from A to B at a cost of 1, then the
    predecessors of B include (A, "go", 1). An edge need not have a way back.

    The sides may take turns by layers or by single states, or the smaller frontier may go first.
    The first meeting is not always on a shortest plan, so stop only when no shorter one is
    possible. Each side remembers the states that it has seen.

    The work must be far less than one breadth-first search. Where the plan has 10 actions and each
    layer is twice as large as the last, that expands over 500 states. You may expand 300.
    """
    raise NotImplementedError


class CapsuleProblem:
    """Eat a capsule before any dot, and then eat every dot.

    Pacman eats what is on a cell by moving onto it. Until he has eaten a capsule, a move onto a dot
    is not legal, so leave it out. Any one capsule is enough, and the others do not matter. In the
    corridor `.Po`, the only first move is East, and the best plan is East, West, West.

    Use `maze.start`, `maze.food`, `maze.capsules` and `maze.moves(position)`, which lists each
    (action, next position). A maze has at least one dot and one capsule, but dots may block the
    way to every capsule. A state is any hashable value that holds only what matters for the rest.
    """

    def __init__(self, maze: Maze) -> None:
        self.maze = maze

    def start_state(self) -> State:
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        """Whether every dot is eaten."""
        raise NotImplementedError

    def successors(self, state: State) -> list[Successor]:
        """A Successor(next state, action, 1) for each legal move."""
        raise NotImplementedError


def capsule_heuristic(state: State, problem: CapsuleProblem) -> float:
    """A lower bound on the moves left, for a state of your CapsuleProblem.

    It must be admissible (0 <= h <= the true cost) and consistent (h falls by at most 1 with each
    move), and depend only on the state and the maze. Where no plan is left, it may be infinite.
    `problem.maze.distance(a, b)` is the distance between two cells, if dots are not in the way.

    Points rise with strength: the fewer states A* must expand, the better. A heuristic that is
    always zero earns nothing.
    """
    raise NotImplementedError
