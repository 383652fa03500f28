from programs.catalog import bug, correct, edited

from . import plain_style, terse_style


@correct("dominance")
def plain():
    return edited(plain_style)


@correct("dominance")
def terse():
    return edited(terse_style)


@bug("dominance", "blank_counted", says="h = 2, but the true cost h* is 1", points=0)
def blank_misplaced():
    return edited(plain_style, {"tile != 0 and ": ""})


@bug("dominance", "blank_counted", says="not admissible", points=0)
def blank_distance():
    return edited(plain_style, {"range(1, len(state))": "range(len(state))"})


@bug("dominance", says="not admissible", points=0)
def fixed_goal():
    return edited(plain_style, {"puzzle.goal.index(tile)": "tile"})


@bug("dominance", says="must dominate", points=0)
def rows_only():
    return edited(plain_style, {" + abs(column - goal_column)": ""})


@bug("dominance", says="must dominate", points=0)
def last_tile_forgotten():
    return edited(plain_style, {"range(1, len(state))": "range(1, min(len(state), 8))"})


@bug("dominance", says="too high", points=0)
def sum_for_max():
    return edited(plain_style, {"max([h(": "sum([h("})


@bug("dominance", says="of a second problem", points=0)
def max_remembers_states():
    return edited(
        plain_style,
        {
            "def combined(state, problem):": "def combined(state, problem, known={}):",
            "max([h(state, problem) for h in heuristics])": "known.setdefault("
            "state, max(h(state, problem) for h in heuristics))",
        },
    )


@bug("dominance", says="listed from 3 down to 0", points=0)
def index_as_witness():
    return edited(
        plain_style,
        {"return state": "return states.index(state)"},
    )


@bug("dominance", says="is not below", points=0)
def strict_dominance():
    return edited(plain_style, {"a(state, problem) < b": "a(state, problem) <= b"})


@bug("dominance", says="at state 0", points=0)
def falsy_witness():
    return edited(plain_style, {"if a(state, problem)": "if state and a(state, problem)"})


@bug("dominance", says="TypeError: heuristic() missing", cases=["crossing"], crashes=True)
def heuristic_without_problem():
    return edited(plain_style, {"a(state, problem) <": "a(state) <"})
