"""Work out the solutions' answers once, and hand them to each process that grades."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from grader.course.errors import CourseError
from grader.grading.check import Check, ReferenceCheck
from grader.grading.job import Job
from grader.grading.neighbours import is_known_to_students, neighbours_of
from grader.grading.parts import Item, Part
from grader.grading.questions import grade_question
from grader.grading.recorded import Answers


def check_new_inputs(job: Job, parts: Sequence[Part]) -> None:
    """Stop if a case could give only its recorded inputs, whose answers students have."""
    for item in (item for part in parts for item in part.items):
        is_generated = item.case.uses_reference() and getattr(item.case, "generate", None)
        if is_generated and not job.for_solutions(item):
            message = (
                "The course has no solution for this case, so it cannot make inputs that students "
                "have not seen. Give --course your own course, with its `reference`. To grade on "
                f"the recorded inputs, give --seed {job.settings.seed}."
            )
            raise CourseError.at(item.path, None, message)


def work_out_answers(job: Job, part: Part) -> bytes:
    """The solution's answers on a question's inputs, packed. It is empty if no case needs any.

    The inputs are left out. Each process generates them again, as shrinking needs their origins.
    """
    by_case = {}
    for item, solving in _answered_by_a_solution(job, part):
        if not _can_ask_ahead(item.case):
            # Only its judge knows what it asks, so the solution is graded as a submission.
            with solving.session() as session:
                grade_question(solving, part._replace(items=[item]), session)
        try:
            by_case[item.id] = _ask_ahead(job, part, item)
        except CourseError as error:
            raise CourseError.at(item.path, None, str(error)) from None
        except Exception:  # Grading meets this fault of the grader again, and reports it.
            continue
    if not by_case:
        return b""
    return zlib.compress(msgspec.json.encode(by_case), 1)


def take_answers(job: Job, part: Part, packed: bytes) -> None:
    """From now on, this process asks the solution only about other inputs, as it shrinks one."""
    by_case = msgspec.json.decode(zlib.decompress(packed), type=dict[str, Answers])
    for item, _ in _answered_by_a_solution(job, part):
        if answers := by_case.get(item.id):
            with job.reference(part.question, item) as reference:
                reference.answers.replies.update(answers.replies)
                reference.answers.contract = answers.contract


def _can_ask_ahead(case: Check) -> bool:
    return isinstance(case, ReferenceCheck) and type(case).ask_ahead is not ReferenceCheck.ask_ahead


def _ask_ahead(job: Job, part: Part, item: Item) -> Answers:
    with job.reference(part.question, item) as reference:
        for one in reference.inputs(item.case, job.seed, item.path.stem) or [item.case]:
            if isinstance(one, ReferenceCheck):
                one.ask_ahead(reference)
        if is_known_to_students(item):
            for neighbour in neighbours_of(item, reference, job.seed):
                with suppress(CourseError):  # The course was not written for this input.
                    neighbour.ask_ahead(reference)
        return Answers(replies=reference.answers.replies, contract=reference.answers.contract)


def _answered_by_a_solution(job: Job, part: Part) -> Iterator[tuple[Item, Job]]:
    for item in part.items:
        if item.case.uses_reference() and (solving := job.for_solutions(item)):
            yield item, solving
