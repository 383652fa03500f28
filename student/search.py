"""Five graph searches, and tree search.

A problem has three methods, and you may use nothing else of it:

    problem.start_state()
    problem.is_goal(state)
    problem.successors(state)    a list of Successor(state, action, cost)

Every search here must (though tree search remembers no states):

- Return the actions from the start to a goal, as a list or a tuple. Return [] if the start is a
  goal, and None once the frontier is empty and no goal was found.
- Remember the states that it has expanded. One call of `successors` is one expansion, and a
  search is stopped after a few for each state and edge.
- Stop at the first goal that leaves the frontier. There may be several.
- Work on any graph: with cycles, self-loops, two edges between the same states, one action name
  used in many states, and costs that are zero or fractions. No cost is negative.
- Work with any states. They are hashable and never None, but may be falsy, like 0, and may not
  support `<`. Compare them with `==`: two different states may have the same hash or text.
- Keep nothing from one call to the next.

You may break ties in any way, and take successors in any order.
"""

from grader.api import Heuristic, Plan, Priority, Problem


def depth_first_search(problem: Problem) -> Plan | None:
    """Go on from the latest expanded state that has an unexpanded successor.

    Any legal plan will do. You may mark states when they enter the frontier or when they leave
    it, and you may use recursion.
    """
    raise NotImplementedError


def breadth_first_search(problem: Problem) -> Plan | None:
    """Expand a shallowest state first, and return a plan with the fewest actions.

    Costs play no part. You may stop as soon as you generate a goal.
    """
    raise NotImplementedError


def uniform_cost_search(problem: Problem) -> Plan | None:
    """Expand a state of least g, the cost of the best path to it, and return a cheapest plan."""
    raise NotImplementedError


def greedy_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Expand a state of least h = heuristic(state, problem). Any legal plan will do."""
    raise NotImplementedError


def astar_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Expand a state of least g + h, and return a cheapest plan.

    The heuristic is admissible, but need not be consistent. So reopen an expanded state when you
    find a strictly cheaper path to it.
    """
    raise NotImplementedError


def tree_search(problem: Problem, priority: Priority) -> Plan | None:
    """Take a node of least priority(state, g, depth) off the frontier, again and again.

    g is the cost of the node's path and depth its number of actions, both 0 at the start. The
    priority may be negative. It alone makes this depth-first, breadth-first, A* or another search.
    Call it only with the state, g and depth of a node.

    If the node's state is a goal, return its path. If not, call `successors` exactly once, and put
    a node for every successor on the frontier. There is no closed set and no check for cycles: a
    state is expanded once for each path that gets its turn. On every input here, that ends.
    """
    raise NotImplementedError
