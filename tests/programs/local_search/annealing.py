from programs.catalog import bug, correct, edited

from . import plain_style, terse_style

DELTA = "landscape.value(option) - landscape.value(current)"
PICK = "options[random.randrange(len(options))]"
UNTRIED = "random.choice([n for n in options if t == 1 or n != option] or options)"
ONWARD = "random.choice([n for n in options if t == 1 or n != left] or options); left = current"


@correct("annealing")
def plain():
    return edited(plain_style)


@correct("annealing")
def terse():
    return edited(terse_style)


@bug("annealing", "delta_sign", says="but the probability is", cases=["cooling", "downhill_rates"])
def sign():
    return edited(plain_style, {DELTA: f"-({DELTA})"})


@bug("annealing", "delta_sign", says="but the probability is", cases=["cooling", "downhill_rates"])
def sign_in_exponent():
    return edited(plain_style, {"exp(delta /": "exp(abs(delta) /"})


@bug("annealing", "never_downhill", says="but the probability is", points=0)
def only_uphill():
    return edited(plain_style, {"random.uniform(0, 1) <=": "1 <="})


@bug("annealing", "inverted_test", says="but the probability is", points=0)
def inverted():
    return edited(plain_style, {"random.uniform(0, 1) <=": "random.random() >"})


@bug("annealing", "times_temperature", cases=["generated"])
def times_temperature():
    return edited(plain_style, {"delta / schedule(t)": "delta * schedule(t)"})


@bug("annealing", "first_temperature", says="At step 2", points=0)
def never_cools():
    return edited(plain_style, {"delta / schedule(t)": "delta / schedule(1)"})


@bug("annealing", says="At step 2", points=0)
def never_warms():
    return edited(plain_style, {"delta / schedule(t)": "delta / min(schedule(1), schedule(t))"})


@bug("annealing", "depends_on_scale", says="At step 1", points=0)
def floor_under_t():
    return edited(plain_style, {"delta / schedule(t)": "delta / max(schedule(t), 1e-10)"})


@bug("annealing", says="but the probability is", points=0)
def never_retries():
    return edited(plain_style, {PICK: UNTRIED})


@bug("annealing", says="but the probability is", points=0)
def never_goes_back():
    return edited(plain_style, {PICK: ONWARD})


@bug("annealing", "t_from_zero", says="t = 0", points=0)
def from_zero():
    return edited(plain_style, {"start, 1": "start, 0"})


@bug("annealing", says="does not end", points=0)
def endless():
    return edited(plain_style, {"t += 1": "pass"})


@bug("annealing", "stops_when_cold", says="stops after 0 of its 4", cases=["nearly_frozen"])
def nearly_zero():
    return edited(plain_style, {"schedule(t) > 0": "schedule(t) >= 0.01"})


@bug("annealing", "own_limit", says="stops after 999 of", cases=["generated"])
def thousand_steps():
    return edited(plain_style, {"schedule(t) > 0": "schedule(t) > 0 and t < 1000"})


@bug(
    "annealing",
    says="A Landscape has no 'neighbors'. Use `value` or `neighbours`.",
    cases=["cooling"],
    crashes=True,
)
def other_spelling():
    return edited(plain_style, {"landscape.neighbours(current)": "landscape.neighbors(current)"})


@bug("annealing", says="TypeError: Landscape.value() missing", cases=["cooling"], crashes=True)
def value_of_nothing():
    return edited(plain_style, {"landscape.value(option)": "landscape.value()"})


@bug("annealing", says="TypeError: schedule() missing", cases=["cooling"], crashes=True)
def schedule_of_nothing():
    return edited(plain_style, {"schedule(t) > 0": "schedule() > 0"})


@bug("annealing", "exp_before_test", says="too large for a float", crashes=True)
def exp_first():
    return edited(plain_style, {"delta > 0 or ": ""})


@bug("annealing", "delta_sign", cases=["generated"])
def sign_overflows():
    return edited(plain_style, {"exp(delta /": "exp(-delta /"})


@bug("annealing", "always_moves", says="At step 1", cases=["cooling"])
def tests_the_wrong_way():
    return edited(plain_style, {"delta > 0 or": "delta < 0 or"})


@bug("annealing", "temperature_unused", cases=["generated"])
def no_temperature():
    return edited(plain_style, {"delta / schedule(t)": "delta"})


@bug("annealing", "divides_after_exp", cases=["generated"])
def brackets():
    return edited(plain_style, {"delta / schedule(t))": "delta) / schedule(t)"})


@bug("annealing", "caret_for_power", cases=["generated"])
def caret():
    return edited(plain_style, {"math.exp(": "math.e ^ ("})


@bug("annealing", "seeds_random", says="At step 1", cases=["cooling"])
def seeds():
    return edited(plain_style, {"current, t = ": "random.seed(1); current, t = "})


@bug("annealing", "own_limit", cases=["generated"])
def ten_thousand_steps():
    return edited(plain_style, {"schedule(t) > 0": "schedule(t) > 0 and t <= 10_000"})


@bug("annealing", cases=["generated"])
def one_percent_too_rarely():
    return edited(plain_style, {"<= math.exp": "<= 0.99 * math.exp"})


@bug("annealing", cases=["generated"])
def one_percent_too_often():
    return edited(plain_style, {"<= math.exp": "<= 0.01 + math.exp"})


@bug("annealing", cases=["generated"])
def no_rare_moves():
    return edited(
        plain_style, {"or random.uniform": "or delta > -4 * schedule(t) and random.uniform"}
    )


@bug("annealing", cases=["generated"])
def delta_from_the_start():
    return edited(plain_style, {DELTA: DELTA.replace("current", "start")})


@bug("annealing", cases=["generated"])
def best_neighbour():
    return edited(plain_style, {PICK: "max(options, key=landscape.value)"})


@correct("annealing", cases=["generated"])
def recursive(landscape, start, schedule, random, t=1):
    yield start
    if schedule(t):
        other = random.choice(landscape.neighbours(start))
        drop = landscape.value(start) - landscape.value(other)
        moves = drop <= schedule(t) * random.expovariate(1)
        yield from recursive(landscape, other if moves else start, schedule, random, t + 1)
