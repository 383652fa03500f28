"""Grade before a deadline on the wall clock, which a course's limits of CPU time cannot promise."""

import time
from collections.abc import Callable
from pathlib import Path

import timeout_decorator

from grader.assignment import grade, job_for
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import select
from grader.grading.submissions import blank
from grader.record import Result, held_in_all
from grader.replay import add_replays

NOT_GRADED = "Not graded: the run was stopped before this question was done."


class OutOfTime(BaseException):
    """No Exception, which would be taken for a fault of the grader."""


def grade_within(
    folder: Path, course: Course[Check], seconds: float, save: Callable[[Result, list[str]], None]
) -> None:
    """Call `save` with the result so far and the ungraded questions, first and after each one."""
    end = time.monotonic() + seconds
    job = job_for(folder, course)
    parts = select(course)
    result = ungraded(course, NOT_GRADED)
    waiting = {part.question.id: job.seconds(part.question) for part in parts if part.items}
    save(result, list(waiting))
    # First each gets a share, so that one that hangs starves no other. Then they get what is left.
    for shared in (True, False):
        turns = list(waiting.items())
        for n, (question, weight) in enumerate(turns):
            allowed = end - time.monotonic()
            if shared:
                allowed *= weight / sum(later for _, later in turns[n:])
            if graded := _attempt(folder, course, question, allowed):
                del waiting[question]
                result = _merged(result, graded)
                save(result, list(waiting))


def ungraded(course: Course[Check], reason: str) -> Result:
    return blank(course.settings, course.settings.seed, select(course), "skipped", reason)


def _attempt(folder: Path, course: Course[Check], question: str, seconds: float) -> Result | None:
    if seconds < 0.01:
        return None
    limited = timeout_decorator.timeout(seconds, timeout_exception=OutOfTime)(grade)
    try:
        result: Result = limited(folder, course, questions=[question], counts=True)
    except OutOfTime:
        return None
    add_replays(result, folder, course)
    return result


def _merged(result: Result, graded: Result) -> Result:
    [new] = graded.questions
    result.protections = held_in_all([result.protections, graded.protections])
    questions = {question.id: question for question in result.questions}
    questions[new.id] = new
    return result.with_questions(list(questions.values()))
