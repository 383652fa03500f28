from programs.catalog import bug, correct, edited

from . import plain_style, terse_style


@correct("dominance")
def plain():
    return edited(plain_style)


@correct("dominance")
def terse():
    return edited(terse_style)


@bug("dominance", "blank_counted", says="h = 2, but the true cost h* is 1")
def blank_misplaced():
    return edited(plain_style, {"tile != 0 and ": ""})


@bug("dominance", "blank_counted", says="not admissible")
def blank_distance():
    return edited(plain_style, {"range(1, len(state))": "range(len(state))"})


@bug("dominance", "fixed_goal", says="the sum of the tiles")
def fixed_goal():
    return edited(plain_style, {"puzzle.goal.index(tile)": "tile"})


@bug("dominance", "wrong_width")
def three_wide():
    return edited(plain_style).replace("puzzle.width", "3")


@bug("dominance", "placed_counted")
def counts_the_placed():
    return edited(plain_style, {"tile != puzzle.goal[n]": "tile == puzzle.goal[n]"})


@bug("dominance", "one_direction", says="the sum of the tiles")
def rows_only():
    return edited(plain_style, {" + abs(column - goal_column)": ""})


@bug("dominance", "eight_tiles", says="the sum of the tiles")
def distances_of_eight_tiles():
    return edited(plain_style, {"range(1, len(state))": "range(1, min(len(state), 9))"})


@bug("dominance", "eight_tiles", says="tiles out of place")
def eight_tiles_misplaced():
    return edited(plain_style, {"tile != 0 and ": "1 <= tile <= 8 and "})


@bug("dominance", says="does not dominate h5")
def first_four_heuristics():
    return edited(plain_style, {"for h in heuristics]": "for h in heuristics[:4]]"})


@bug("dominance", says="too high")
def sum_for_max():
    return edited(plain_style, {"max([h(": "sum([h("})


@bug("dominance", says="of a second problem")
def max_remembers_states():
    return edited(
        plain_style,
        {
            "def combined(state, problem):": "def combined(state, problem, known={}):",
            "max([h(state, problem) for h in heuristics])": "known.setdefault("
            "state, max(h(state, problem) for h in heuristics))",
        },
    )


@bug("dominance", says="in the order [3, 2, 1, 0]")
def index_as_witness():
    return edited(
        plain_style,
        {"return state": "return states.index(state)"},
    )


@bug("dominance", says="is not below")
def strict_dominance():
    return edited(plain_style, {"a(state, problem) < b": "a(state, problem) <= b"})


@bug("dominance", says="at state 0")
def falsy_witness():
    return edited(plain_style, {"if a(state, problem)": "if state and a(state, problem)"})


@bug("dominance", says="TypeError: heuristic() missing", cases=["crossing"], crashes=True)
def heuristic_without_problem():
    return edited(plain_style, {"a(state, problem) <": "a(state) <"})
