"""Known misconceptions about local search."""

from grader.authoring import Diagnosis

SIGN = Diagnosis(
    "delta_sign",
    "Every move downhill is taken, as happens when the sign of delta is reversed. With delta = "
    "new value - current value, e^(delta / T) is below 1 for a move downhill.",
)
NEVER = Diagnosis("never_downhill", "No move downhill is ever taken, so this is hill climbing.")
INVERTED = Diagnosis(
    "inverted_test",
    "Moves downhill are taken with probability 1 - e^(delta / T). Is the comparison with the random "
    "number the wrong way round?",
)
SEPARATE = Diagnosis(
    "separate_climbs",
    "Each state is replaced by the best of its own neighbours, which makes k separate climbs. Pool "
    "the neighbours of all k states first, and then choose from the pool.",
)
