"""Give a hint of the course to each submission that makes the mistake that it was written for.

A hint names an input and a wrong answer. It applies if the submission fails that input with that
answer, so it does not matter which inputs the cases had, or where shrinking ended.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.course.errors import CourseError, Invalid
from grader.course.model import Hint, Question
from grader.course.schema import convert
from grader.grading.attempts import attempt
from grader.grading.cases import asking_reference
from grader.grading.check import Check
from grader.grading.explain import EXTRA_SECONDS
from grader.grading.job import Job
from grader.grading.parts import Item, Part
from grader.grading.reference import NotRecorded
from grader.grading.verdict import Verdict
from grader.record import PLACE, CaseResult, WrongAnswer
from grader.runner.session import Session, Unconfined

WRONG = ("failed", "crashed", "timed_out")
LONG_FLOAT = re.compile(r"\d+\.\d{10,}")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Match(NamedTuple):
    """A hint that applies, what the submission did on its input, and the result of its case."""

    hint: Hint
    seen: WrongAnswer
    result: CaseResult


def wrong_answer(case: Check, verdict: Verdict) -> WrongAnswer:
    """What the submission did on this input, in words that are the same for the same mistake."""
    answer = verdict.answer
    if not answer and verdict.frames and verdict.status == "crashed":
        answer = f"raises {verdict.rule}"
    elif not answer:
        answer = WrongAnswer.TOLD + PLACE.sub("", verdict.message)
    return WrongAnswer(case.input_text(), normalised(answer))


def normalised(answer: str) -> str:
    """Without what differs by chance: the last digits of a float, and an object's address."""
    answer = LONG_FLOAT.sub(lambda match: repr(round(float(match[0]), 9)), answer)
    return ADDRESS.sub("", answer).strip().removesuffix(".")


def hint_inputs(item: Item) -> list[tuple[Hint, Check]]:
    """Each hint of a case, with its input as a case of the same kind."""
    found = []
    for number, hint in enumerate(item.case.hints, 1):
        keys = item.case.as_data()
        keys.pop("generate", None)
        try:
            case = convert(keys | hint.input, type(item.case)).prepared(item.path.parent)
        except Invalid as error:
            message = f"The `input` of hint {number} cannot be used. {error}"
            raise CourseError.at(item.path, None, message) from None
        found.append((hint, case))
    return found


def add_hints(job: Job, part: Part, results: Sequence[CaseResult]) -> None:
    """The question has been graded, and hints run in workers of their own, so no score changes."""
    if job.debug:
        return
    matches: list[Match] = []
    for item, result in zip(part.items, results, strict=True):
        if not item.case.hints or item.suite or not _has_run(result):
            continue
        try:
            matches += [Match(*found, result) for found in _matches(job, part.question, item)]
        except (CourseError, Unconfined):
            raise
        except Exception:  # A topic's fault must not cost the report. `grader verify` shows it.
            continue
    # One text may be written for several inputs. It is given once, on the input that is shown.
    matches.sort(key=lambda match: match.seen != match.result.wrong_answer)
    given = set()
    for hint, seen, result in matches:
        key = hint.text, result.hidden, *result.functions
        if key not in given and (result.status in WRONG or not result.hidden):
            given.add(key)
            _give(hint, seen, result, results)


def _has_run(result: CaseResult) -> bool:
    return result.status not in ("not_implemented", "grader_error") and not result.blocked_by


def _matches(job: Job, question: Question, item: Item) -> Iterator[tuple[Hint, WrongAnswer]]:
    inputs = hint_inputs(item)
    with job.session() as session, asking_reference(job, question, item, session) as reference:
        if reference:
            reference.inputs(item.case, job.seed, item.path.stem)  # This settles the contract.
        for hint, case in inputs:
            if job.edge_cases(question).waived_in(case):  # A right program may fail it.
                continue
            verdict = _verdict_on(case, session)
            if verdict.ended_worker or verdict.never_ran:
                return
            seen = wrong_answer(case, verdict)
            if verdict.faulty and seen.answer == normalised(hint.answer):
                yield hint, seen


def _verdict_on(case: Check, session: Session) -> Verdict:
    session.begin(EXTRA_SECONDS)
    try:
        return attempt(case, session)
    except NotRecorded:  # The hint is newer than the recording, and there are no solutions.
        return Verdict("skipped")


def _give(hint: Hint, seen: WrongAnswer, own: CaseResult, results: Sequence[CaseResult]) -> None:
    """Put the hint where a student will read it: on each visible failure of its function."""
    text = hint.text.strip()
    if own.hidden:  # Only the text is told, and nothing shows in a visible case.
        _append(text, own)
        return
    explained = text
    if seen.input:
        explained = f"On {seen.input}, your code {seen.answer}. {text}"
    visible = [one for one in results if one.functions == own.functions and not one.hidden]
    failures = [one for one in visible if one.status in WRONG]
    if not failures:
        own.notes = [*own.notes, explained]
        own.minor_notes = False
    for failure in failures:
        if failure.wrong_answer == seen:  # The failure shows this input already.
            _append(text, failure)
        else:
            _append(explained, failure)


def _append(text: str, failure: CaseResult) -> None:
    failure.matched_hints = [*(failure.matched_hints or ()), text]
    failure.hint = f"{failure.hint} {text}".strip()
