"""The page of a result: the scores, and each failure with its drawing."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from grader.counterexample import Counterexample
from grader.figures import Frequencies
from grader.record import CaseResult, QuestionResult, Result
from grader.reports import ordering, progress
from grader.reports.case_file import offered_file
from grader.reports.failure import introduction, rerun
from grader.reports.html import advice
from grader.reports.html.facts import page_facts
from grader.reports.html.figures import figure_html
from grader.reports.html.filters import marked_in_columns
from grader.reports.html.page import fragment, page
from grader.reports.pictures import draw
from grader.reports.text import one_line

T = TypeVar("T")
MAX_BYTES = 1_900_000
"""Failures are shown in full while the page stays below this, and in brief after that."""


class Wrapper(NamedTuple):
    """A template that extends report.html, with its own styles, scripts and values."""

    template: str = "report.html"
    assets: Sequence[Path] = ()
    values: Mapping[str, object] = {}


NO_WRAPPER = Wrapper()


class _Drawn:
    """Drawing is slow, so a part of a page is kept for the next pages that have it."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._parts: dict[bytes, Markup] = {}
        self._size = 0

    def of(self, draw: Callable[..., Markup], *values: object) -> Markup:
        key = hashlib.sha256(ascii(values).encode()).digest()
        if key not in self._parts:
            if self._size > self._room:
                self._parts = {}
                self._size = 0
            self._parts[key] = draw(*values)
            self._size += len(self._parts[key])
        return self._parts[key]


# In a class, many have the same failure, and many the same whole result.
_bodies = _Drawn(room=20_000_000)
_whole_results = _Drawn(room=1_000_000)


def to_html(
    result: Result,
    command: str = "grader grade",
    *,
    student: str = "",
    score: float | str | None = None,
    notes: Sequence[str] = (),
    wrapper: Wrapper = NO_WRAPPER,
) -> bytes:
    """Make the page. `score` stands in for the result's own, once a policy has adjusted it.

    With an empty `command`, the page offers nothing to type in a terminal.
    """
    if score is None:
        score = result.score
    grouped = [ordering.groups(question) for question in result.questions]
    next_step = advice.for_result(result, grouped, command, returned=bool(student))
    examples = [case.counterexample for case in _told(grouped) if case.counterexample]

    def whole(results: Markup) -> bytes:
        return page(
            wrapper.template,
            assets=wrapper.assets,
            scripted=True,
            replays=any(example.assets() for example in examples),
            examples=examples,
            result=result,
            student=student,
            score=score,
            notes=notes,
            next=next_step,
            results=results,
            **wrapper.values,
        )

    data = whole(_whole_results.of(_in_full, result, command))
    if len(data) <= MAX_BYTES:
        return data
    return whole(_shortened(result, command, room=MAX_BYTES - len(whole(Markup()))))


def _told(grouped: Iterable[Sequence[ordering.Group]]) -> list[CaseResult]:
    """The cases that have a row of their own."""
    return [case for found in grouped for first, others in found for case in (first, *others)]


def _in_full(result: Result, command: str) -> Markup:
    return _results(result, lambda case: _bodies.of(_body, case, command))


def _shortened(result: Result, command: str, room: int) -> Markup:
    """Each question's best lesson is shown in full, and then as many others as fit."""
    grouped = [ordering.groups(question) for question in result.questions]
    full = {id(case): _bodies.of(_body, case, command) for case in _told(grouped)}
    chosen = {id(case): _body(case, command, brief=True) for case in _told(grouped)}

    def results() -> Markup:
        return _results(result, lambda case: chosen[id(case)])

    room -= len(results().encode())
    firsts = [id(found[0].first) for found in grouped if found]
    for key in dict.fromkeys([*firsts, *sorted(full, key=lambda key: len(full[key]))]):
        extra = len(full[key].encode()) - len(chosen[key].encode())
        if extra <= room:
            chosen[key] = full[key]
            room -= extra
    return results()


def _results(result: Result, body: Callable[[CaseResult], Markup]) -> Markup:
    """All of the page that does not depend on whose result it is."""
    return fragment(
        "results.html",
        result=result,
        body=body,
        groups=ordering.groups,
        load_failures=progress.load_failures(result),
        functions=_once(progress.functions),
        by_function=_once(progress.by_function),
        in_words=_once(progress.in_words),
        is_unloaded=_once(progress.is_unloaded),
        to_fix=_once(progress.to_fix),
        by_hand=progress.by_hand,
        label=progress.label,
    )


def _once(function: Callable[[QuestionResult], T]) -> Callable[[QuestionResult], T]:
    """The template asks the same of a question many times, and each answer reads all its cases."""
    answers: dict[int, T] = {}

    def answer(question: QuestionResult) -> T:
        if id(question) not in answers:
            answers[id(question)] = function(question)
        return answers[id(question)]

    return answer


def _body(case: CaseResult, command: str, brief: bool = False) -> Markup:
    example = case.counterexample
    if brief:
        example = None
    saved = ""
    if example:
        saved = offered_file(case)
    return fragment(
        "case.html",
        case=case,
        brief=brief,
        example=example,
        introduction=introduction,
        drawing=drawing_of(example, case.rule or case.status),
        advice=advice.for_case(case),
        saved=saved,
        command=command,
        rerun=rerun(case, command),
    )


def drawing_of(example: Counterexample | None, rule: str = "failed") -> dict[str, object]:
    """Give the values from which a template draws a failure. Each scene is told the broken `rule`."""
    example = example or Counterexample()
    scenes = [{"rule": rule, **scene} for scene in example.scenes()]
    counts = []
    others = []
    for figure in example.all_figures():
        # Where counts are wrong, they are the failure, and the replay is only one of the runs.
        if scenes and isinstance(figure, Frequencies):
            counts.append(figure_html(figure))
        else:
            others.append(figure_html(figure))
    return {
        "scenes": scenes,
        "picture": _lines(example.picture()),
        "counts": counts,
        "figures": others,
        "facts": page_facts(example, bool(scenes)),
        "text": marked_in_columns(_lines(draw(example))),
    }


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(map(one_line, lines)).strip("\n")
