"""Classes, closures and generators: lines that are run in turn, as in Python's interpreter."""

from typing import Any

from grader.authoring import CourseCode, Topic


def _implied_keys(case: Any, code: CourseCode) -> dict[str, object]:
    from grader.kinds.steps.solution import implied_keys

    return implied_keys(case, code)


TOPIC = Topic(kinds={"steps": f"{__name__}.checks:StepsCheck"}, implied_keys=_implied_keys)
