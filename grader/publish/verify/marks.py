"""Check that the solutions get full marks, and that code which solves nothing gets none."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.assignment import job_for
from grader.course import source
from grader.course.load import Course
from grader.course.solutions import all_tested
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.submissions import grade_parts
from grader.publish.handout import Files
from grader.publish.handout.stubs import passed_by_chance
from grader.publish.stubs import as_folder
from grader.record import Result

ROUNDING = 0.0001
"""The most by which the points of one case are rounded."""


def full_marks(result: Result) -> Iterator[str]:
    """The cases that the solutions fail."""
    for case in result.cases:
        if case.status != "passed":
            yield f"{case.id}: the reference fails under seed {result.seed}. {case.message}"


def no_marks(course: Course[Check], parts: Sequence[Part], stubs: Files) -> Iterator[str]:
    """The points that the untouched stubs earn, and the cases on which they crash."""
    result = _graded(course, parts, stubs)
    by_chance = passed_by_chance([item for part in parts for item in part.items], result)
    for question in result.questions:
        excused = sum(case.score for case in question.cases if case.id in by_chance)
        if question.score > excused + ROUNDING * len(by_chance):
            yield f"{question.id}: the stubs earn {question.score} points. Take the solution out."
    for case in result.cases:
        if case.status in ("crashed", "grader_error"):
            yield f"{case.id}: the stubs crash. {case.message}"


def passed_by_nothing(course: Course[Check], parts: Sequence[Part], stubs: Files) -> Iterator[str]:
    """The functions whose cases are all passed by a body of `pass`."""
    statuses = {case.id: case.status for case in _graded(course, parts, _idle(course, stubs)).cases}
    for question, items in parts:
        if not question.points:  # Such as a check that the files are there.
            items = [item for item in items if not item.suite]
        outcomes: dict[str, list[str]] = defaultdict(list)
        for item in items:
            outcomes[", ".join(item.case.functions()) or "the stub"].append(statuses[item.id])
        for tested, found in outcomes.items():
            if set(found) == {"passed"}:
                yield (
                    f"{question.id}: a body that does nothing passes every case of {tested}. Add a "
                    "case on which the solution returns, prints or changes something."
                )


def _idle(course: Course[Check], stubs: Files) -> Files:
    """The stubs, with `pass` as the body of each tested function and method."""
    files = dict(stubs)
    for module, name in all_tested(course):
        path = f"{module}.py"
        try:
            statements = [node for node, _ in source.parse(files.get(path, b""))]
        except (SyntaxError, ValueError):  # That the stubs crash is reported as such.
            continue
        if not name:  # The stub of a script may raise at its top level.
            statements = [one for one in statements if not isinstance(one, ast.Raise)]
        for statement in statements:
            if name and name not in source.bound(statement):
                continue
            for node in ast.walk(statement):
                if isinstance(node, source.Function):
                    node.body = [ast.Pass()]
        files[path] = source.render(map(source.block_of, statements))
    return files


def _graded(course: Course[Check], parts: Sequence[Part], files: Files) -> Result:
    with as_folder(files) as folder:
        return grade_parts(job_for(folder, course), parts)
