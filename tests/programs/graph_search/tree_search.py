from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

EXPAND = "for child, action, cost in problem.successors(state):"
ONCE = "for child, action, cost in vars(problem).setdefault('seen', {}).setdefault(state, "
ONCE += "iter(problem.successors(state)) if state not in problem.seen else ()):"
EARLY = f"{EXPAND}\n            if problem.is_goal(child): return [*path, action]"


@correct("tree_search")
def plain():
    return edited(plain_style)


@correct("tree_search")
def terse():
    return edited(terse_style)


@bug("tree_search", "closed_set", says="no closed set", points=0)
def closed_set():
    return edited(plain_style, {EXPAND: ONCE})


@bug("tree_search", "goal_on_generation", says="The search stops at G, out of order", points=0)
def goal_on_insertion():
    return edited(plain_style, {EXPAND: EARLY})


@bug("tree_search", says="g of its parent plus", points=0)
def step_cost_as_g():
    return edited(plain_style, {"g + cost": "cost"})


@bug("tree_search", says="out of order", points=0)
def greatest_first():
    return edited(plain_style, {"node = min(": "node = max("})


@bug("tree_search", says="cut off", points=0)
def never_removes():
    # With a list, scanning a frontier that only grows would race the time limit.
    return edited(terse_style, {"heapq.heappop(heap)": "heap[0]"})


@bug("tree_search", says="out of order", points=0)
def depth_cap():
    return edited(plain_style, {EXPAND: EXPAND.replace("):", ") if len(path) < 100 else ():")})


@bug("tree_search", says="still on the frontier", points=0)
def expansion_cap():
    return edited(
        plain_style, {"while frontier:": "for _ in range(1000):\n        if not frontier: break"}
    )


@bug("tree_search", says="states instead of actions", points=0)
def states_in_plan():
    return edited(plain_style, {"[*path, action]))\n    return None": "[*path, child]))"})


@bug("tree_search", says="was given 0 as the depth of 'A'", cases=["cycle"])
def depth_of_parent():
    return edited(plain_style, {"len(n[2])": "max(len(n[2]) - 1, 0)"})


@bug("tree_search", says="TypeError: priority() missing", cases=["cycle"], crashes=True)
def priority_of_a_node():
    return edited(plain_style, {"priority(n[0], n[1], len(n[2]))": "priority(n)"})


@bug("tree_search", says="The start has g = 0")
def g_starts_at_one():
    return """
def tree_search(problem, priority, right=tree_search):
    return right(problem, lambda state, g, depth: priority(state, g + 1, depth))
"""


@bug("tree_search", points=2.7, generated=False)
def priorities_by_text():
    return """
def tree_search(problem, priority, right=tree_search):
    known = {}
    return right(problem, lambda *node: known.setdefault(repr(node), priority(*node)))
"""
