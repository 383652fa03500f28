"""An instructor's unittest or pytest file, run as it is. docs/tests.md describes how."""

from typing import Any

from grader.authoring import CourseCode, Topic


def _implied_keys(case: Any, code: CourseCode) -> dict[str, object]:
    from grader.kinds.tests.uses import implied_keys

    return implied_keys(case, code)


TOPIC = Topic(
    kinds={"tests": f"{__name__}.suite:TestFile"},
    implied_keys=_implied_keys,
    requirements=("pytest>=8",),
)
