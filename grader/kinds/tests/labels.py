"""Give the decorators of gradescope-utils the meaning that they have for its own runner."""

import math
from collections.abc import Sequence

from grader.authoring import CourseError, choose_from
from grader.kinds.tests.pytest_worker import Collected
from grader.kinds.tests.records import Test

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")


def records_of(collected: Sequence[Collected], visibility: str) -> list[Test]:
    """What is known of the tests before they run. `visibility` is for those that state none."""
    has_weights = any(one.labels.weight is not None for one in collected)
    tests = []
    for one in collected:
        labels = one.labels
        shown = labels.visibility or visibility
        if shown and shown not in VISIBILITIES:
            fix = choose_from(shown, VISIBILITIES)
            raise CourseError(f"The visibility of {one.name} cannot be '{shown}'. {fix}")
        test = Test(
            key=one.key,
            name=one.name,
            weight=_weight(one, has_weights),
            number=labels.number,
            tags=labels.tags,
            hidden=shown not in ("", "visible"),
            visibility=shown,
            error_text=labels.error_text,
        )
        tests.append(test)
    return tests


def _weight(test: Collected, has_weights: bool) -> float:
    """Where tests have weights, one that has none earns nothing."""
    text = test.labels.weight
    if test.labels.is_leaderboard or (text is None and has_weights):
        return 0
    if text is None:
        return 1
    try:
        weight = float(text)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise CourseError(f"The weight of {test.name} is {text}. Make it a number, 0 or more.")
    return weight
