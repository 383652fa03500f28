"""Decide a function's contract: what it is judged on, on every input of every one of its cases.

With the solutions, it is decided from inputs of fixed seeds, so that no seed of a course or of a
batch can change it. A recording keeps it, so that a hand-out has the same one.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check, ReferenceCheck
from grader.runner.session import Reference

ENOUGH_INPUTS = 200
ENOUGH_SIZE = 20_000
MAX_ROUNDS = 5


class Related(NamedTuple):
    """A case that has a say in a contract."""

    path: Path
    case: Check
    seconds: float


def related_cases(course: Course[Check], question: str, case: Check) -> tuple[Related, ...]:
    """All the course's cases of the same kind and function, be they hidden or not chosen."""
    if not (isinstance(case, ReferenceCheck) and case.CONTRACT):
        return ()
    found = {}
    for other in course.questions:
        if course.case_home(other.id) is not course.case_home(question):
            continue
        seconds = other.seconds or course.settings.limits.seconds
        for file in course.files[other.id]:
            try:
                one = course.case(file.path)
            except CourseError:  # It is reported when its own question is graded.
                continue
            if type(one) is type(case) and one.functions() == case.functions():
                found[file.path] = Related(file.path, one, one.seconds or seconds)
    return tuple(found.values())


def samples(case: Check, reference: Reference) -> Sequence[Check]:
    """Inputs of the case that show what its solution does. A small `count` is drawn again."""
    inputs = [*case.generated_with(reference, Random("contract"))] or [case]
    if not getattr(case, "generate", None):
        return inputs
    for n in range(1, MAX_ROUNDS):
        size = sum(one.complexity()[0] for one in inputs)
        if len(inputs) >= ENOUGH_INPUTS or size >= ENOUGH_SIZE:
            break
        inputs += case.generated_with(reference, Random(f"contract/{n}"))
    return inputs
