"""Turn verdicts into points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.course.model import Question
from grader.grading.selection import Item, Part, share_of
from grader.grading.verdict import Finding, Verdict
from grader.record import CaseResult, QuestionResult, Share, points

ONLY_TRIVIAL = (
    "No points yet: a function that always returns the same answer would pass this case too. "
    "Pass one harder case to earn them."
)
UNPROVEN = "You earn the points of this case only when the other cases of this question pass too."


class Outcome(NamedTuple):
    item: Item
    verdict: Verdict
    result: CaseResult


def score(part: Part, verdicts: Sequence[Verdict], results: list[CaseResult]) -> QuestionResult:
    """A case earns its own points. The rest share what is left, by default all or nothing."""
    question, groups = part.question, dict[tuple[str, ...], list[Outcome]]()
    for item, verdict, result in zip(part.items, verdicts, results, strict=True):
        groups.setdefault(share_of(question, item.case), []).append(Outcome(item, verdict, result))
    totals = {functions: _share(question, outcomes) for functions, outcomes in groups.items()}
    earned, possible = (sum(total[n] for total in totals.values()) for n in (0, 1))
    shares = [Share([*names], points(got), points(most)) for names, (got, most) in totals.items()]
    return QuestionResult(
        id=question.id,
        title=question.title,
        score=points(earned),
        max_score=points(question.worth if question.manual else possible),
        manual=question.manual,
        extra_credit=question.extra_credit,
        cases=results,
        shares=shares if any(totals) else [],
    )


def _share(question: Question, outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """The points earned and possible for one function, or for a question that is scored whole."""
    verdicts = [verdict for _, verdict, _ in outcomes]
    counts = all(v.status == "passed" for v in verdicts) or any(
        shows_work(item, verdict) for item, verdict, _ in outcomes
    )
    sharers = [verdict for item, verdict, _ in outcomes if item.case.points is None]
    judged = [v for v in sharers if v.finding is not Finding.NOT_JUDGED]
    # Raising NotImplementedError on an input that would show a fault must not hide the fault.
    unproven = any(v.faulty or v.status == "not_implemented" for v in verdicts)
    together = _kept(question, judged) if any(map(_passed_ordinary, judged)) else 0
    earned = possible = 0.0
    for item, verdict, result in outcomes:
        worth = item.case.points or item.share
        alone = _kept(question, [verdict]) if _passed_ordinary(verdict) else 0
        if item.case.points is not None:
            gained = worth * alone if verdict.earned is None else verdict.earned
        elif question.partial_credit:
            gained = worth * (1 if together == 1 else alone)
        else:
            gained = worth * together
        if gained and item.runs_last and unproven:
            gained = 0
            _explain(result, UNPROVEN)
        if gained and not counts:
            gained = 0
            _explain(result, ONLY_TRIVIAL)
        gained, worth = question.scaled(gained), question.scaled(worth)
        earned, possible = earned + gained, possible + worth
        if item.case.points is not None or question.partial_credit:
            result.score, result.max_score = points(gained), points(worth)
    return earned, possible


def _explain(result: CaseResult, note: str) -> None:
    """Reports leave minor notes out, and the reason for lost points must be seen."""
    result.notes = [note] if result.minor_notes else [*result.notes, note]
    result.minor_notes = False


def _kept(question: Question, verdicts: Iterable[Verdict]) -> float:
    """The part of their points that these cases earn together. Each edge case is charged once."""
    failures = [verdict for verdict in verdicts if verdict.status != "passed"]
    if not all(verdict.edge_cases for verdict in failures):
        return 0
    missed = {demand for verdict in failures for demand in verdict.edge_cases}
    return max(0, 1 - sum(question.edge_cases[demand] for demand in sorted(missed)))


def _passed_ordinary(verdict: Verdict) -> bool:
    return verdict.status == "passed" or verdict.finding is Finding.ORDINARY_PASSED


def shows_work(item: Item, verdict: Verdict) -> bool:
    if verdict.earned is not None:
        return True
    waived = verdict.finding is Finding.WAIVED
    return _passed_ordinary(verdict) and not waived and not item.case.passes_trivially()
