"""Known misconceptions about heuristics."""

from grader.authoring import Diagnosis

OVERESTIMATES = Diagnosis(
    "overestimates",
    "The heuristic overestimates. It must be the exact cost of an easier problem, or less. The "
    "cost of one particular route, such as a greedy one, is no lower bound.",
)
FALLS_TOO_FAST = Diagnosis(
    "falls_too_fast",
    "The heuristic falls too fast. Look for a choice in it, such as the nearest target, that "
    "changes from one state to the next.",
)
BLANK = Diagnosis(
    "blank_counted",
    "The values are those that you get by counting the blank as a tile. One move shifts a tile and "
    "the blank together, so counting both overestimates.",
)
DIAGNOSES = {"inadmissible": OVERESTIMATES, "inconsistent": FALLS_TOO_FAST}
"""By the rule that a heuristic for a maze breaks."""
