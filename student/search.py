"""Five graph searches, and tree search.

A problem has three methods, and you may use nothing else of it:

    problem.start_state()
    problem.is_goal(state)
    problem.successors(state)    a list of Successor(state, action, cost)

Every search here must do these things:

- Return the actions that lead from the start to a goal, as a list or a tuple. Return [] if the
  start is a goal. Return None if the frontier is empty and no goal was found.
- Remember the states that it has expanded, and skip them when they come again. Only tree search
  does not, and A* has one exception. One call of `successors` is one expansion. The grader stops
  a search that makes more than a few expansions for each state and edge.
- Stop at the first goal that leaves the frontier. A problem may have several goals.
- Work on any graph. It may have cycles, an edge from a state to itself, or two edges between the
  same states. Many states may use the same action name. A cost may be zero or a fraction, but it
  is never negative.
- Work with any states. They are hashable and never None. But a state may count as false, as 0
  does, and it may not support `<`. Compare states with `==`, because two different states may
  have the same hash or print the same.
- Keep nothing from one call to the next.

You may break ties in any way, and take successors in any order.

The examples below use this graph. The start is S, the goal is G, and the numbers are costs.

    S --1--> A --1--> B --1--> G        h(S) = 3, h(A) = 2, h(B) = 1, h(G) = 0
    S --4--> B
"""

from grader.api import Heuristic, Plan, Priority, Problem


def depth_first_search(problem: Problem) -> Plan | None:
    """Go on from the state that was expanded last and still has a successor that is not expanded.

    Any legal plan will do. You may mark states when they enter the frontier or when they leave
    it, and you may use recursion.

    Example: ["S->A", "A->B", "B->G"] and ["S->B", "B->G"] are both right.
    """
    raise NotImplementedError


def breadth_first_search(problem: Problem) -> Plan | None:
    """Expand a state that is the fewest actions from the start. Return a plan with the fewest actions.

    Ignore the costs. You may stop as soon as you generate a goal.

    Example: the result is ["S->B", "B->G"].
    """
    raise NotImplementedError


def uniform_cost_search(problem: Problem) -> Plan | None:
    """Expand a state with the lowest g, and return a cheapest plan.

    g is the cost of the cheapest path to the state that you have found so far.

    Example: it expands S, A and B, and returns ["S->A", "A->B", "B->G"], which costs 3.
    """
    raise NotImplementedError


def greedy_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Expand a state with the lowest h = heuristic(state, problem). Any legal plan will do.

    Do not expand a state again when you find a cheaper path to it.

    Example: it expands S and B, and returns ["S->B", "B->G"], though that costs 5.
    """
    raise NotImplementedError


def astar_search(problem: Problem, heuristic: Heuristic) -> Plan | None:
    """Expand a state with the lowest g + h, and return a cheapest plan.

    The heuristic is admissible, but it may not be consistent. So if you find a strictly cheaper
    path to a state that you have already expanded, put that state back on the frontier.

    Example: after S, A has g + h = 1 + 2 and B has 4 + 1, so A is next. The result is
    ["S->A", "A->B", "B->G"].
    """
    raise NotImplementedError


def tree_search(problem: Problem, priority: Priority) -> Plan | None:
    """Again and again, take a node with the lowest priority(state, g, depth) off the frontier.

    g is the cost of the node's path, and depth is the number of actions in that path. Both are 0
    at the start. Call `priority` only with the state, g and depth of a node. Its result may be
    negative. It alone decides whether this is depth-first search, A* or another search.

    If the node's state is a goal, return its path. If not, call `successors` exactly once, and put
    a node for every successor on the frontier. Use no closed set, and do not check for cycles. So
    a state can be expanded many times, once for each path to it. The grader gives you only inputs
    on which this ends.

    Example: after S and A are expanded, the frontier has two nodes for B. Their priorities are
    priority("B", 4, 1) and priority("B", 2, 2).
    """
    raise NotImplementedError
