"""Grade before a deadline on the wall clock, which a course's limits of CPU time cannot promise."""

from pathlib import Path

import timeout_decorator

from grader.assignment import grade
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import select
from grader.grading.submissions import blank
from grader.record import Result
from grader.replay import add_replays


class OutOfTime(BaseException):
    """No Exception, which would be taken for a fault of the grader."""


def grade_within(folder: Path, course: Course[Check], seconds: float) -> Result:
    """The result of the whole course. Raise `OutOfTime` if it takes longer than `seconds`."""

    def graded() -> Result:
        result = grade(folder, course, counts=True)
        add_replays(result, folder, course)
        return result

    result: Result = timeout_decorator.timeout(seconds, timeout_exception=OutOfTime)(graded)()
    return result


def ungraded(course: Course[Check], reason: str) -> Result:
    return blank(course.settings, course.settings.seed, select(course), "skipped", reason)
