"""Turn verdicts into points."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.model import Question
from grader.grading.parts import Item, Part, share_of
from grader.grading.verdict import Finding, Verdict
from grader.record import CaseResult, QuestionResult, Share, points

ONLY_TRIVIAL = (
    "No points yet: a function that always returns the same answer would pass this case too. "
    "Pass one harder case to earn them."
)
UNPROVEN = "You earn the points of this case only when the other cases of this question pass too."


class Scored(NamedTuple):
    """A case, its verdict, and the result that gets its points."""

    item: Item
    verdict: Verdict
    result: CaseResult


def score(part: Part, verdicts: Sequence[Verdict], results: list[CaseResult]) -> QuestionResult:
    """A case earns its own points. The rest share what is left, by default all or nothing."""
    question = part.question
    groups: dict[tuple[str, ...], list[Scored]] = {}
    for item, verdict, result in zip(part.items, verdicts, results, strict=True):
        groups.setdefault(share_of(question, item.case), []).append(Scored(item, verdict, result))
    earned = 0.0
    possible = 0.0
    shares = []
    for functions, cases in groups.items():
        got, most = _score_share(question, cases)
        earned += got
        possible += most
        shares.append(Share([*functions], points(got), points(most)))
    if question.manual:
        possible = question.worth
    if not any(groups):  # The question is scored whole.
        shares = []
    return QuestionResult(
        id=question.id,
        title=question.title,
        score=points(earned),
        max_score=points(possible),
        manual=question.manual,
        extra_credit=question.extra_credit,
        cases=results,
        shares=shares,
    )


def _score_share(question: Question, cases: Sequence[Scored]) -> tuple[float, float]:
    """The points earned and possible for one function, or for a question that is scored whole."""
    sharers = [case.verdict for case in cases if case.item.case.points is None]
    together = _kept(question, [v for v in sharers if v.finding is not Finding.NOT_JUDGED])
    all_passed = all(case.verdict.status == "passed" for case in cases)
    has_work = all_passed or any(shows_work(case.item, case.verdict) for case in cases)
    # Raising NotImplementedError on an input that would show a fault must not hide the fault.
    unproven = any(
        case.verdict.faulty or case.verdict.status == "not_implemented" for case in cases
    )
    earned = 0.0
    possible = 0.0
    for item, verdict, result in cases:
        gained = question.scaled(_gained(question, item, verdict, together))
        worth = question.scaled(item.case.points or item.share)
        if gained and item.runs_last and unproven:
            gained = 0
            _explain(result, UNPROVEN)
        elif gained and not has_work:
            gained = 0
            _explain(result, ONLY_TRIVIAL)
        earned += gained
        possible += worth
        if item.case.points is not None or question.partial_credit:
            result.score = points(gained)
            result.max_score = points(worth)
    return earned, possible


def _gained(question: Question, item: Item, verdict: Verdict, together: float) -> float:
    """`together` is the part that the cases without points of their own keep as a group."""
    if item.case.points is not None:
        if verdict.earned is not None:
            return verdict.earned
        return item.case.points * _kept(question, [verdict])
    if question.partial_credit and together < 1:
        return item.share * _kept(question, [verdict])
    return item.share * together


def _explain(result: CaseResult, note: str) -> None:
    """Reports leave minor notes out, and the reason for lost points must be seen."""
    if result.minor_notes:
        result.notes = []
    result.notes = [*result.notes, note]
    result.minor_notes = False


def _kept(question: Question, verdicts: Sequence[Verdict]) -> float:
    """The part of their points that these cases earn together. Each edge case is charged once."""
    if not any(map(_passed_ordinary, verdicts)):
        return 0
    failures = [verdict for verdict in verdicts if verdict.status != "passed"]
    if not all(verdict.edge_cases for verdict in failures):
        return 0
    missed = {demand for verdict in failures for demand in verdict.edge_cases}
    return max(0, 1 - sum(question.edge_cases[demand] for demand in sorted(missed)))


def _passed_ordinary(verdict: Verdict) -> bool:
    return verdict.status == "passed" or verdict.finding is Finding.ORDINARY_PASSED


def shows_work(item: Item, verdict: Verdict) -> bool:
    """Whether the verdict is one that a stub or a constant could not have got."""
    if verdict.earned is not None:
        return True
    waived = verdict.finding is Finding.WAIVED
    return _passed_ordinary(verdict) and not waived and not item.case.passes_trivially()
