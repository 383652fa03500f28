from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

CAPSULES = "queue.sort(key=lambda n: len(n[1]) + len(n[0].food) + len(n[0].capsules))"


def closed_by(key):
    return {
        "[(state, [])], {state}": f"[(state, [])], {{(key := lambda s: ({key}))(state)}}",
        "after not in seen": "key(after) not in seen",
        "seen.add(after)": "seen.add(key(after))",
    }


NO_SCARED = closed_by("s.position, s.food, s.capsules, s.ghosts")


@correct("agents")
def plain():
    return edited(plain_style)


@correct("agents")
def terse():
    return edited(terse_style)


@bug("agents", says="into a ghost", points=0)
def food_before_safety():
    return edited(plain_style, {"in safe if move[1] in": "in moves if move[1] in"})


@bug("agents", says="into a ghost", points=0)
def first_ghost_only():
    return edited(plain_style, {"not in state.ghosts]": "not in state.ghosts[:1]]"})


@bug("agents", says="a dot lies one move", points=0)
def wanders():
    return edited(plain_style, {"tasty or safe": "safe"})


@bug("agents", says="'Stop', which is not legal", points=0)
def stands_still():
    return edited(plain_style, {"random.choice(tasty or safe)[0]": "'Stop'"})


@bug("agents", says="Return one action", points=0)
def whole_plan():
    return edited(plain_style, {"return plan[0]": "return plan"})


@bug("agents", "not_shortest", says="wins in", points=0)
def depth_first():
    return edited(plain_style, {"queue.pop(0)": "queue.pop()"})


@bug("agents", says="wins in", points=0)
def counts_capsules():
    return edited(plain_style, {"while queue:": f"while queue:\n        {CAPSULES}"})


@bug("agents", says="wins in", points=0)
def depth_cap():
    return edited(plain_style, {"and not after.lost": "and not after.lost and len(plan) < 50"})


@bug("agents", "not_shortest", says="wins in", points=0)
def closest_dot():
    return edited(plain_style, {"if here.won:": "if len(here.food) < len(state.food):"})


@bug("agents", "no_detour", points=0)
def plans_without_ghosts():
    return edited(plain_style, {"[(state, [])]": "[(state._replace(ghosts=()), [])]"})


@bug("agents", "capsule_unused", says="wins in", points=0)
def fears_scared_ghosts():
    return edited(plain_style, {"and not after.lost": "and after.position not in here.ghosts"})


@bug("agents", says="wins in", cases=["planning_scared_upright"])
def key_lacks_scared():
    return edited(plain_style, NO_SCARED)


@bug("agents", says="wins in", cases=["planning_scared_time"])
def key_lacks_scared_in_order():
    return edited(plain_style, {**NO_SCARED, "reversed(here.actions())": "here.actions()"})


@bug("agents", says="wins in", cases=["planning_eaten_ghosts"])
def key_lacks_ghosts():
    return edited(plain_style, closed_by("s.position, s.food, s.capsules, s.scared"))


@bug("agents", says="wins in", cases=["planning_eaten_ghosts"])
def key_has_only_a_flag():
    return edited(plain_style, closed_by("s.position, s.food, s.scared > 0"))


@bug("agents", says="wins in")
def closed_set_without_capsules():
    return edited(plain_style, closed_by("s.position, s.food, s.ghosts, s.scared"))


@bug("agents", says="wins in")
def closed_set_counts_capsules():
    return edited(plain_style, closed_by("s.position, s.food, s.ghosts, s.scared, len(s.capsules)"))


@bug("agents", "no_score", says="no attribute 'score'", crashes=True, cases=["reflex_trail"])
def asks_for_the_score():
    return "reflex_agent = lambda state, random: max(state.actions(), key=lambda a: state.score)"


@bug("agents", says="no ghost is within", cases=["reflex_generated"])
def near_one_move_too_soon():
    far = "all(state.maze.distance(state.position, ghost) > 4 for ghost in state.ghosts)"
    return edited(
        plain_style, {"if move[1] in state.food]": f"if move[1] in state.food and {far}]"}
    )


@bug("agents", says="no ghost is within", cases=["reflex_generated"])
def near_through_walls():
    far = (
        "all(abs(x - state.position[0]) + abs(y - state.position[1]) > 3 for x, y in state.ghosts)"
    )
    return edited(
        plain_style, {"if move[1] in state.food]": f"if move[1] in state.food and {far}]"}
    )
