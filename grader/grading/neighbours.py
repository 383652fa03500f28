"""Find code that holds a table of the hand-out's answers, where a course has no other inputs.

If a function has only written and visible cases, students know every input. So where the grade
counts, code that passes them all is also tried on neighbours of those inputs. The course never
promised that a neighbour is a valid input, so no single one can fail the code. Only code that is
right on next to none of them does, and a batch holds it for the staff to look at. Even all of them
may be invalid, as when a task promises a square number, so the code must also spell out a table.
"""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice

from grader.course.errors import CourseError
from grader.course.model import Question
from grader.grading.attempts import attempt
from grader.grading.check import ReferenceCheck
from grader.grading.job import Job
from grader.grading.judging import Outcome
from grader.grading.parts import Item, functions_of
from grader.grading.reference import CaseReference
from grader.grading.verdict import Verdict, Violation
from grader.record import Doubt
from grader.runner.session import Session

MAX_INPUTS = 6
MAX_NEIGHBOURS = 24
"""Of one case."""
MIN_WRONG = 6


def is_known_to_students(item: Item) -> bool:
    """Whether every case of its function is written and visible."""
    cases = [related.case for related in item.related]
    return bool(cases) and not any(one.hidden or getattr(one, "generate", None) for one in cases)


def neighbours_of(item: Item, reference: CaseReference, seed: int) -> Iterator[ReferenceCheck]:
    """Inputs near the largest of the case's own, on which the solution has an answer."""
    inputs = _written(item, reference, seed)[-MAX_INPUTS:]
    for one in inputs:
        yield from islice(one.neighbours(reference), MAX_NEIGHBOURS // len(inputs))


def refuse_tables(
    job: Job, question: Question, judged: Sequence[tuple[Item, Outcome]], session: Session
) -> None:
    """Fail the cases of each function that is right only on the inputs that students know."""
    by_function: dict[tuple[str, ...], list[tuple[Item, Outcome]]] = {}
    for item, outcome in judged:
        if session.counts and is_known_to_students(item):
            by_function.setdefault(functions_of(item.case), []).append((item, outcome))
    for cases in by_function.values():
        if any(outcome.verdict.status != "passed" for _, outcome in cases):
            continue
        if wrong := _signs_of_a_table(job, question, [item for item, _ in cases], session):
            for item, outcome in cases:
                outcome.verdict = _failure(item, wrong)


def _signs_of_a_table(
    job: Job, question: Question, items: Sequence[Item], session: Session
) -> list[str]:
    """The neighbours that the code gets wrong. It is empty unless they show a table."""
    known: dict[str, object] = {}
    for item in items:
        with job.reference(question, item) as reference:
            for one in _written(item, reference, job.seed):
                known[one.input_text()] = tuple(one.right_answers(reference))
    if len(set(known.values())) < 2:  # A constant may then be the very solution.
        return []
    tried = set(known)
    answers = set()
    right_answers = set()
    wrong = []
    with closing(_trials(job, question, items, session)) as trials:
        for text, answer, verdict in trials:
            if text in tried:
                continue
            tried.add(text)
            answers.add(answer)
            if verdict.status == "passed":
                right_answers.add(answer)
            elif not _refuses_the_input(verdict):
                wrong.append(text)
            # A table may fall back on one answer, such as False, and be right with it at times.
            if len(right_answers) > 1 or verdict.ended_worker:
                return []
    # If the solution has one answer for them all, they may be inputs that it does not expect.
    if len(wrong) < MIN_WRONG or len(answers) < 2:
        return []
    from grader.grading.spelled_out import spells_out  # Few submissions get this far.

    # With only two answers, a test such as `len(xs) == 3` serves as a table, and names nothing.
    if len(answers) > 2 and not spells_out(job, functions_of(items[0].case), known):
        return []
    return wrong


def _trials(
    job: Job, question: Question, items: Sequence[Item], session: Session
) -> Generator[tuple[str, object, Verdict], None, None]:
    """Each neighbour's text, the solution's answer to it, and the verdict on the submission."""
    for item in items:
        with job.reference(question, item) as reference:
            session.reference = reference
            session.begin(job.limit(question, item.case))
            for one in neighbours_of(item, reference, job.seed):
                if verdict := try_neighbour(one, session):
                    yield one.input_text(), tuple(one.right_answers(reference)), verdict


def try_neighbour(neighbour: ReferenceCheck, session: Session) -> Verdict | None:
    """None if the course cannot judge this input, for which it was not written."""
    try:
        return attempt(neighbour, session)
    except CourseError:
        return None


def _written(item: Item, reference: CaseReference, seed: int) -> list[ReferenceCheck]:
    inputs = reference.inputs(item.case, seed, item.path.stem) or [item.case]
    return [one for one in inputs if isinstance(one, ReferenceCheck)]


def _refuses_the_input(verdict: Verdict) -> bool:
    """Right code may check its input more strictly than the solution does."""
    if verdict.rule == "more_input":
        return True
    if verdict.status == "not_implemented" or not verdict.frames:
        return False
    return bool(re.search(r"\b(raise|assert)\b", verdict.frames[-1].source))


def _failure(item: Item, wrong: Sequence[str]) -> Verdict:
    finding = (
        f"is right on the inputs that the assignment lists, but wrong on {len(wrong)} inputs that "
        f"are much like them, such as {min(wrong, key=len)}."
    )
    message = (
        f"Your code {finding} It must work out its answer for any input, and not look it up. If "
        "it does that already, ask your instructor."
    )
    verdict = Verdict.failed(Violation("only_listed_inputs", message))
    verdict.doubt = Doubt(
        f"The code for {', '.join(functions_of(item.case))} may be a table of answers. It {finding}",
        "Give that question a case with `generate` or with `hidden: true`, which then decides.",
    )
    return verdict
