"""The page of a result: the scores, and each failure with its drawing."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from grader.counterexample import Counterexample
from grader.record import CaseResult, QuestionResult, Result
from grader.reports import progress
from grader.reports.case_file import offered_file
from grader.reports.failure import GENERATED, SMALLEST, rerun
from grader.reports.html.figures import figure_html
from grader.reports.html.page import fragment, page
from grader.reports.pictures import draw
from grader.reports.terminal import first_failure
from grader.reports.text import one_line

T = TypeVar("T")
MAX_BYTES = 1_900_000
"""Failures are shown in full while the page stays below this, and in brief after that."""
MAX_KEPT_BYTES = 20_000_000


class Wrapper(NamedTuple):
    """A template that extends report.html, with its own styles, scripts and values."""

    template: str = "report.html"
    assets: Sequence[Path] = ()
    values: Mapping[str, object] = {}


NO_WRAPPER = Wrapper()


class _Bodies:
    """Drawing is slow, and in a class the same failure is on many pages."""

    def __init__(self) -> None:
        self._drawn: dict[bytes, Markup] = {}
        self._size = 0

    def of(self, case: CaseResult, command: str) -> Markup:
        key = hashlib.sha256(ascii((case, command)).encode()).digest()
        if key not in self._drawn:
            if self._size > MAX_KEPT_BYTES:
                self._drawn, self._size = {}, 0
            self._drawn[key] = _body(case, command, brief=False)
            self._size += len(self._drawn[key])
        return self._drawn[key]


_bodies = _Bodies()


def to_html(
    result: Result,
    command: str = "grader grade",
    *,
    student: str = "",
    score: float | str | None = None,
    notes: Sequence[str] = (),
    wrapper: Wrapper = NO_WRAPPER,
) -> bytes:
    """`score` stands in for the result's own, once a policy has adjusted it.

    With an empty `command`, the page offers nothing to type in a terminal.
    """
    ordered = {id(question): _in_order(question) for question in result.questions}
    told = [case for cases in ordered.values() for case in cases]
    firsts = [cases[0] for cases in ordered.values() if cases]
    full = {id(case): _bodies.of(case, command) for case in told}
    examples = [case.counterexample for case in told if case.counterexample]

    def whole(bodies: dict[int, Markup]) -> bytes:
        return page(
            wrapper.template,
            assets=wrapper.assets,
            scripted=True,
            replays=bool(examples),
            examples=examples,
            result=result,
            student=student,
            score=result.score if score is None else score,
            notes=notes,
            body=lambda case: bodies.get(id(case)),
            in_order=lambda question: ordered[id(question)],
            load_failures=progress.load_failures(result),
            functions=_once(progress.functions),
            by_function=_once(progress.by_function),
            in_words=_once(progress.in_words),
            is_unloaded=_once(progress.is_unloaded),
            to_fix=_once(progress.to_fix),
            by_hand=progress.by_hand,
            out_of=progress.out_of,
            label=progress.label,
            **wrapper.values,
        )

    if len(data := whole(full)) <= MAX_BYTES:
        return data
    chosen = {id(case): _body(case, command, brief=True) for case in told}
    room = MAX_BYTES - len(whole(chosen))
    # Each question's best lesson comes first, and then as many others as fit.
    for key in dict.fromkeys([*map(id, firsts), *sorted(full, key=lambda key: len(full[key]))]):
        extra = len(full[key].encode()) - len(chosen[key].encode())
        if extra <= room:
            chosen[key], room = full[key], room - extra
    return whole(chosen)


def _once(function: Callable[[QuestionResult], T]) -> Callable[[QuestionResult], T]:
    """The template asks the same of a question many times, and each answer reads all its cases."""
    answers: dict[int, T] = {}

    def answer(question: QuestionResult) -> T:
        if id(question) not in answers:
            answers[id(question)] = function(question)
        return answers[id(question)]

    return answer


def _in_order(question: QuestionResult) -> list[CaseResult]:
    """The cases that have something to show. A failure whose replay marks a step leads."""
    first, faults = first_failure(question), progress.to_fix(question)

    def rank(case: CaseResult) -> tuple[float, ...]:
        example = case.counterexample
        marked = bool(example and example.marks_a_step())
        return bool(case.blocked_by), not marked, case is not first, example.size if example else 0

    best = sorted(faults, key=rank)[:1]
    passed = [c for c in question.cases if c.status == "passed" and (c.notes or c.output)]
    return [*best, *(case for case in faults if case is not best[0]), *passed]


def _body(case: CaseResult, command: str, brief: bool) -> Markup:
    example = None if brief else case.counterexample
    return fragment(
        "case.html",
        case=case,
        brief=brief,
        example=example,
        introduction=SMALLEST if example and example.shrunk else GENERATED,
        drawing=drawing_of(example),
        saved=offered_file(case) if example else "",
        command=command,
        rerun=rerun(case, command),
    )


def drawing_of(example: Counterexample | None) -> dict[str, object]:
    """The values from which a template draws it."""
    return {
        "scenes": example.scenes() if example else [],
        "figures": [*map(figure_html, example.all_figures())] if example else [],
        "facts": example.page_details() + example.facts if example else [],
        "text": "\n".join(map(one_line, draw(example))).strip("\n") if example else "",
    }
