"""Check that each hint for a mistake can be given, and never to a right program."""

from collections.abc import Iterator, Sequence

from grader.course.errors import CourseError
from grader.course.model import HINT_PLACEHOLDER, Hint, Question
from grader.grading.attempts import attempt
from grader.grading.cases import asking_reference
from grader.grading.check import Check, ReferenceCheck
from grader.grading.hints import hint_inputs, normalised
from grader.grading.job import Job
from grader.grading.parts import Item, Part
from grader.runner.session import Session


def hint_faults(job: Job, parts: Sequence[Part]) -> Iterator[str]:
    """`job` grades the solutions."""
    for question, items in parts:
        for item in items:
            if item.suite and item.suite.hints:
                yield f"{item.file_id}: `hints` needs a kind of case that has inputs. Use `hint`."
                break
            if item.case.hints:
                yield from _faults_of_case(job, question, item)


def _faults_of_case(job: Job, question: Question, item: Item) -> Iterator[str]:
    with job.session() as session, asking_reference(job, question, item, session) as reference:
        if reference:
            reference.inputs(item.case, job.seed, item.path.stem)
        for number, (hint, case) in enumerate(hint_inputs(item), 1):
            session.begin(job.limit(question, item.case))
            if fault := _fault_of(hint, case, session):
                yield f"{item.id}, hint {number}: {fault}"


def _fault_of(hint: Hint, case: Check, session: Session) -> str:
    if hint.text.strip() == HINT_PLACEHOLDER:
        return "Its `text` is not written yet."
    try:
        verdict = attempt(case, session)
    except CourseError as error:
        return f"{error} Correct its `input`."
    if verdict.status != "passed":
        return f"The solution does not pass its `input`. {verdict.message}"
    if isinstance(case, ReferenceCheck):
        right = map(normalised, case.right_answers(session.reference))
        if normalised(hint.answer) in right:
            return f"A right program also {hint.answer} on this input. Give the wrong `answer`."
    return ""
