"""Check that a solution gives one answer to an input, whenever it is asked."""

from collections.abc import Iterator, Sequence

from grader.course.model import Question
from grader.grading.attempts import attempt
from grader.grading.check import Check
from grader.grading.job import Job
from grader.grading.recorded import Answers
from grader.grading.reference import CaseReference
from grader.grading.selection import Item, Part

TRIES = 5
"""How often a solution whose answers differ is judged against itself, as it may pass by luck."""


def varying(job: Job, parts: Sequence[Part]) -> Iterator[str]:
    """The cases on which the solutions, which `job` grades, can fail against their own answers."""
    for question, items in parts:
        for item in items:
            if item.case.uses_reference() and _varies(job, question, item):
                yield (
                    f"{item.id}: the solution's answers vary from one run to the next, so right "
                    "code would fail. Look for a clock, a random generator with no seed, or a "
                    "value that is kept between calls."
                )


def _varies(job: Job, question: Question, item: Item) -> bool:
    """The order is reversed, so that a value which is kept between calls shows too."""
    first = Answers()
    second = Answers()
    _passes(job, question, item, first, backwards=False)
    _passes(job, question, item, second, backwards=True)
    shared = first.replies.keys() & second.replies.keys()
    if all(first.replies[key] == second.replies[key] for key in shared):
        return False
    # Answers may differ and all be right, as under a judge of the course's own.
    return not all(_passes(job, question, item, first, backwards=True) for _ in range(TRIES))


def _passes(job: Job, question: Question, item: Item, answers: Answers, backwards: bool) -> bool:
    """Judge the solutions in a new worker. Those `answers` that are missing are filled in."""
    assert job.solutions
    folder = job.solutions.of(item).course_folder
    with job.reference(question, item) as live, job.session() as session:
        reference = CaseReference(folder, answers, live.session)
        inputs: list[Check] = list(reference.inputs(item.case, job.seed, item.path.stem))
        if backwards:
            inputs.reverse()
        session.reference = reference
        session.begin(job.limit(question, item.case), patient=True)
        verdicts = [attempt(one, session) for one in inputs or [item.case]]
    return all(verdict.status == "passed" for verdict in verdicts)
