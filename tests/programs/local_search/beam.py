from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

BEST = "max(landscape.neighbours(state), key=landscape.value)"
TOP_K = "sorted(pool_of(landscape, beam), key=landscape.value)[-k:]"
VALUES = "[landscape.value(state) for state in pool]"


@correct("beam")
def plain():
    return edited(plain_style)


@correct("beam")
def terse():
    return edited(terse_style)


@bug("beam", "separate_climbs", says="one pool", points=0)
def separate_climbs():
    return edited(plain_style, {TOP_K: f"[{BEST} for state in beam]"})


@bug("beam", "prefers_low_values", says="but drops", points=0)
def worst_k():
    return edited(plain_style, {"[-k:]": "[:k]"})


@bug("beam", "old_beam_in_pool", says="not a neighbour of any", points=0)
def keeps_parents():
    return edited(plain_style, {"pool = set()": "pool = set(beam)"})


@bug("beam", "repeats_in_pool", says="more than once", points=0)
def duplicates():
    return edited(plain_style, {"list(pool)": "[n for s in beam for n in landscape.neighbours(s)]"})


@bug("beam", says="has a size of", points=0)
def shrinking_k():
    return edited(plain_style, {"[-k:]": "[-len(beam):]"})


@bug("beam", says="but the probability is", points=0)
def draws_from_the_best():
    return edited(
        plain_style, {"pool = pool_of(landscape, beam)": f"k = 3 * len(starts); pool = {TOP_K}"}
    )


@bug("beam", "uniform_selection", says="but the probability is", points=0)
def uniform():
    return edited(plain_style, {"roulette(pool, values, random)": "random.choice(pool)"})


@bug("beam", says="but the probability is", points=0)
def one_draw():
    return edited(plain_style, {"random) for _ in starts]": "random)] * len(starts)"})


@bug("beam", "depends_on_scale", says="At step 1", cases=["draw_fractions"])
def whole_values():
    return edited(plain_style, {VALUES: f"[*map(int, {VALUES})]"})


@bug("beam", "depends_on_scale", says="At step 1", cases=["draw_fractions"])
def bag_of_copies():
    return edited(
        plain_style,
        {
            "roulette(pool, values, random)": "random.choice("
            "[s for s, v in zip(pool, values) for _ in range(int(v))])"
        },
    )


@bug("beam", says="use `yield`", cases=["one_pool"])
def returns_a_beam():
    return edited(
        plain_style,
        {"def stochastic_beam_search(": "local_beam_search = lambda *a: a[1]\ndef other("},
    )


@bug("beam", "own_states_left_out", cases=["local_generated"])
def own_states_left_out():
    return edited(plain_style, {"list(pool)": "list(pool - set(beam) or pool)"})


@bug("beam", "own_states_left_out", cases=["stochastic_generated"])
def own_states_never_drawn():
    return edited(plain_style, {"list(pool)": "list(pool - set(beam) or pool)"})


@bug("beam", cases=["stochastic_generated"])
def twins_count_twice():
    return edited(
        plain_style,
        {
            VALUES: "[landscape.value(s) * "
            "max(beam.count(b) for b in beam if s in landscape.neighbours(b)) for s in pool]"
        },
    )


@bug("beam", "depends_on_scale", cases=["stochastic_generated"])
def smoothed_values():
    return edited(plain_style, {VALUES: "[landscape.value(state) + 1e-9 for state in pool]"})


@bug("beam", cases=["stochastic_generated"])
def weights_of_round_one():
    return edited(
        plain_style, {VALUES: "[landscape.value(state) if _ == 0 else 1 for state in pool]"}
    )


@bug("beam", "own_limit", cases=["local_generated"])
def thousand_rounds():
    return edited(
        plain_style, {"for _ in range(rounds):\n": "for _ in range(min(rounds, 1000)):\n"}
    )


@bug("beam", cases=["local_generated"])
def hundred_wide():
    return edited(plain_style, {"[-k:]": "[-min(k, 100):]"})
