"""The words for the classic mistakes in the elective searches."""

from grader.authoring import Diagnosis

HINTS = {
    "single_round": "The search goes through the graph only once, as breadth-first search and A* "
    "do. Keep no frontier between rounds: begin again at the start, with a higher bound. If you do "
    "that and remember successors, call `is_goal` on every state that a round visits.",
    "closed_set_hides_path": "The search is right when only one path leads to each state. Here a "
    "round meets a state on a worse path first, and then refuses the better path to it, as a "
    "closed set does. Which visits to a state are really useless?",
    "rounds_never_end": "No goal can be reached here, and the search does not stop. A round must "
    "not follow a cycle for ever. And if the bound cut nothing off, can another round find more?",
    "goal_over_bound": "A goal is accepted although its g + h is over the bound of the round. A "
    "later round could find a cheaper one. Which of the two tests must come first?",
    "bound_without_heuristic": "The bound is applied to g alone. The heuristic is left out.",
    "weight_ignored": "The order is that of plain A*. Multiply h, and only h, by the weight.",
    "weight_fixed": "The order is right for a weight of 2, whatever weight is given. Use the "
    "argument `weight`.",
    "weight_on_cost": "The weight multiplies g. It belongs to h.",
    "stops_at_local_minimum": "The search gives up when no direct successor has a lower h. That is "
    "plain hill climbing. Search further, breadth-first, until some state has a lower h.",
    "closed_set_shared": "The first breadth-first search is right, but a later one avoids states "
    "that an earlier one has seen. Its way may lead through them, so each needs a new closed set.",
    "first_meeting": "The search stops when the two sides first meet, in the middle of a layer. "
    "Another state of that layer can still give a shorter plan. When is it safe to stop?",
    "best_meeting_lost": "The two sides had already met on a shorter plan than the one that the "
    "search returns. The best meeting need not be the first or the last. Compare each new plan "
    "with the best one so far, and keep the shorter.",
    "one_direction": "The search goes in one direction only. Let the two directions take turns, "
    "so that each has to cover only half of the way.",
    "second_half_reversed": "The actions after the meeting are in the wrong order. The backward "
    "search finds them from the goal to the middle, and the plan needs them the other way round.",
}


def named(name: str) -> Diagnosis:
    return Diagnosis(name, HINTS[name])
