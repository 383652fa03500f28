"""Known misconceptions about local search. probes.py decides which one fits."""

from grader.authoring import Diagnosis

SCALE = Diagnosis(
    "depends_on_scale",
    "Your code passes this input when its numbers are replaced by ordinary ones. So it depends on "
    "how large or small the numbers are. Use them exactly as they are: do not round them, and do "
    "not assume that they are above some fixed number, such as 0 or -1e9.",
)
LOWEST = Diagnosis(
    "prefers_low_values",
    "Your search prefers low values. Here a higher value is better, so check your uses of min, "
    "max, < and >, and the direction in which you sort.",
)

NOT_RESET = Diagnosis(
    "sideways_not_reset",
    "Your code counts all the sideways moves of the climb together. Only sideways moves in a row "
    "count, so set the count back to 0 after each move uphill.",
)
ONE_MORE = Diagnosis(
    "one_more_sideways",
    "Your code allows one sideways move too many. If `sideways` is 2, the third sideways move in "
    "a row is not allowed. Check for <= where you need <.",
)
ONE_FEWER = Diagnosis(
    "one_fewer_sideways",
    "Your code allows one sideways move too few. If `sideways` is 2, make two sideways moves in a "
    "row before you stop.",
)
NO_SIDEWAYS = Diagnosis(
    "no_sideways",
    "Your code never moves sideways. If the best neighbour has the same value as the current "
    "state, move there, up to `sideways` times in a row.",
)
ENDLESS_SIDEWAYS = Diagnosis(
    "endless_sideways",
    "Your code never stops moving sideways. Count the sideways moves in a row, and stop when you "
    "have made `sideways` of them and no neighbour is higher.",
)
FIRST_HIGHER = Diagnosis(
    "first_higher",
    "Your code always moves to the first higher neighbour in the list. Look at all the neighbours "
    "before you choose one.",
)
ALWAYS_HIGHEST = Diagnosis(
    "always_highest",
    "Your code always moves to the highest neighbour. In this function, every higher neighbour "
    "must have the same chance.",
)
LAST_CLIMB = Diagnosis(
    "last_climb",
    "Your code yields the end of the latest climb, even if an earlier climb ended higher. "
    "Remember the best end so far, and yield that.",
)

SIGN = Diagnosis(
    "delta_sign",
    "Your code behaves as if the sign of delta were reversed. Delta is the neighbour's value minus "
    "the current value. For a move downhill it is negative, so e^(delta / T) is below 1.",
)
ALWAYS = Diagnosis(
    "always_moves",
    "Your code moves to every neighbour that it picks, even a much lower one. Move to a lower "
    "neighbour only if random.random() < math.exp(delta / T).",
)
NEVER = Diagnosis(
    "never_downhill",
    "Your code never moves downhill. It must move to a lower neighbour with probability "
    "e^(delta / T).",
)
INVERTED = Diagnosis(
    "inverted_test",
    "Your code moves downhill with probability 1 - e^(delta / T). Is your comparison with the "
    "random number the wrong way round?",
)
TIMES_T = Diagnosis(
    "times_temperature",
    "Your code moves downhill with probability e^(delta * T). Divide delta by T instead.",
)
NO_T = Diagnosis(
    "temperature_unused",
    "Your code moves downhill with probability e^delta, at any temperature. Divide delta by T.",
)
BRACKETS = Diagnosis(
    "divides_after_exp",
    "Your code moves downhill with probability e^delta / T. Check your brackets: the division "
    "belongs inside, as in math.exp(delta / T).",
)
FIRST_T = Diagnosis(
    "first_temperature",
    "Your code uses the temperature of step 1 at later steps too. Use T = schedule(t) for the "
    "current step t.",
)
FROM_ZERO = Diagnosis(
    "t_from_zero",
    "Your steps are counted from 0. Start with t = 1, for example with itertools.count(1).",
)
EXP_FIRST = Diagnosis(
    "exp_before_test",
    "Your code works out e^(delta / T) for a move uphill too. Test delta > 0 first and move at "
    "once. Call math.exp only when delta is 0 or less: then it cannot overflow.",
)
STOPS_COLD = Diagnosis(
    "stops_when_cold",
    "Your code stops when T is small, but not yet 0. Stop only when T is exactly 0.",
)

SEPARATE = Diagnosis(
    "separate_climbs",
    "Your code replaces each state by the best of its own neighbours, which makes k separate "
    "climbs. First put the neighbours of all k states into one pool, and then choose from it.",
)
OLD_BEAM = Diagnosis(
    "old_beam_in_pool",
    "Your code puts the states of the old beam into the pool. The pool must hold only their "
    "neighbours, even if those are worse.",
)
LEFT_OUT = Diagnosis(
    "own_states_left_out",
    "Your code leaves the states of the old beam out of the pool. If two states of the beam are "
    "neighbours of each other, both belong in the pool.",
)
REPEATS = Diagnosis(
    "repeats_in_pool",
    "Your pool holds a state twice if it is a neighbour of two states of the beam. Each state "
    "must be in the pool only once.",
)
