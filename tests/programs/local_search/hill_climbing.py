from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

BEST = "max(landscape.neighbours(state), key=landscape.value)"
FIRST = "max(landscape.neighbours(state), key=lambda n: "
FIRST += "(v := landscape.value(state), min(landscape.value(n), v + 0.01)))"
ROUNDED = "max(landscape.neighbours(state), key=lambda n: round(landscape.value(n), 2))"
STARTS = "for _ in range(climbs):\n        end = list(climb(landscape, draw(), 0))"
DRAWN = (
    "for s in [draw() for _ in range(climbs)][::-1]:\n        end = list(climb(landscape, s, 0))"
)


@correct("hill_climbing")
def plain():
    return edited(plain_style)


@correct("hill_climbing")
def terse():
    return edited(terse_style)


@bug("hill_climbing", "first_higher", says="but the best neighbour is", points=0)
def first_better():
    return edited(plain_style, {BEST: FIRST})


@bug("hill_climbing", "depends_on_scale", says="the best neighbour is 2 (value 1.0002)", points=0)
def rounds_values():
    return edited(plain_style, {BEST: ROUNDED})


@bug("hill_climbing", "endless_sideways", says="does not end", points=0)
def no_cap():
    return edited(plain_style, {" and used < sideways": ""})


@bug("hill_climbing", "one_more_sideways", says="It must stop at", points=0)
def cap_off_by_one():
    return edited(plain_style, {"used < sideways": "used <= sideways"})


@bug("hill_climbing", "sideways_not_reset", says="So it must move on", points=0)
def cap_never_reset():
    return edited(plain_style, {"            used = 0": "            pass"})


@bug("hill_climbing", "first_higher", says="but the probability is", points=0)
def always_first_uphill():
    return edited(plain_style, {"int(random.random() * len(higher))": "0"})


@bug("hill_climbing", "last_climb", says="but it had found", points=0)
def last_climb():
    return edited(plain_style, {"landscape.value(end) >= record": "True"})


@bug("hill_climbing", "depends_on_scale", says="None, which is not a state", points=0)
def record_from_zero():
    return edited(plain_style, {"-math.inf": "0"})


@bug("hill_climbing", "depends_on_scale", says="None, which is not a state", points=0)
def record_from_a_billion_below():
    return edited(plain_style, {"-math.inf": "-1e9"})


@bug("hill_climbing", "depends_on_scale", says="but the best neighbour is", points=0)
def floor_under_values():
    return edited(
        plain_style,
        {BEST: BEST.replace("landscape.value", "lambda n: max(landscape.value(n), -1e9)")},
    )


@bug("hill_climbing", says="is not a state", points=0)
def off_the_line():
    return edited(plain_style, {"yield from climb(landscape, start, sideways)": "yield -1"})


@bug("hill_climbing", says="but the probability is 25.0%", cases=["uphill_ties"])
def uphill_by_value():
    return edited(
        plain_style,
        {
            "if not higher:": "if not (higher := [*{landscape.value(n): n for n in higher}.values()]):"
        },
    )


@bug("hill_climbing", "own_limit", says="The climb stops at 20", cases=["long_slope"])
def twenty_moves():
    return edited(plain_style, {"used = 0\n    while True:": "used = 0\n    for _ in range(21):"})


@bug("hill_climbing", "own_limit", says="The climb stops at 100", cases=["uphill_long_slope"])
def hundred_moves_uphill():
    return edited(
        plain_style,
        {"while True:\n        yield start": "for _ in range(101):\n        yield start"},
    )


@bug("hill_climbing", says="After climb 2", cases=["restarts"])
def starts_in_reverse():
    return edited(plain_style, {STARTS: DRAWN})


@bug("hill_climbing", says="use `yield`", cases=["queens"])
def returns_a_board():
    return edited(plain_style, {"yield from climb(landscape, start, sideways)": "return start"})


@bug("hill_climbing", says="use `yield`", cases=["steepest"])
def returns_state_and_value():
    return edited(plain_style, {"yield from climb(landscape, start, sideways)": "return 1, 1"})


@bug("hill_climbing", says="TypeError: draw() takes", cases=["restarts"], crashes=True)
def draw_of_something():
    return edited(plain_style, {"draw()": "draw(1)"})


@bug("hill_climbing", featured=("steepest", "plateau", "local_maximum"), caller="restarts")
def broken_hill_climbing():
    return edited(
        plain_style,
        {
            "yield from climb(landscape, start, sideways)": "return start",
            "climb(landscape, draw(), 0)": "hill_climbing(landscape, draw(), 0, random)",
        },
    )


@bug("hill_climbing", "one_fewer_sideways", cases=["steepest_generated"])
def cap_one_short():
    return edited(plain_style, {"used < sideways": "used < sideways - 1"})


@bug("hill_climbing", "no_sideways", cases=["steepest_generated"])
def never_sideways():
    return edited(plain_style, {"used < sideways": "False"})


@bug("hill_climbing", "prefers_low_values", cases=["steepest_generated"])
def descends():
    return edited(
        plain_style, {"best = max": "best = min", "(best) > landscape": "(best) < landscape"}
    )


@bug("hill_climbing", "depends_on_scale", cases=["steepest_generated"])
def nearly_level():
    return edited(
        plain_style,
        {
            "landscape.value(best) == landscape.value(state)": "math.isclose("
            "landscape.value(best), landscape.value(state))"
        },
    )


@bug("hill_climbing", "own_limit", cases=["steepest_generated"])
def thousand_moves():
    return edited(plain_style, {"used = 0\n    while True:": "used = 0\n    for _ in range(1000):"})


@bug("hill_climbing", cases=["steepest_generated"])
def hundred_sideways():
    return edited(plain_style, {"used < sideways": "used < min(sideways, 100)"})


@bug("hill_climbing", "always_highest", cases=["uphill_generated"])
def always_steepest():
    return edited(
        plain_style,
        {"higher[int(random.random() * len(higher))]": "max(higher, key=landscape.value)"},
    )


@bug("hill_climbing", cases=["uphill_generated"])
def first_ten_uphill():
    return edited(plain_style, {"len(higher))]": "len(higher[:10]))]"})


@bug("hill_climbing", cases=["restarts_generated"], says="exactly once")
def spare_draw():
    return edited(plain_style, {"yield champion": "yield champion\n    draw()"})


@bug("hill_climbing", "own_limit", cases=["restarts_generated"])
def hundred_climbs():
    return edited(plain_style, {"range(climbs)": "range(min(climbs, 100))"})


@bug("hill_climbing", "depends_on_scale", cases=["restarts_generated"])
def record_from_maxsize():
    return edited(plain_style, {"-math.inf": "-(2**63)"})
