"""Turn verdicts into points."""

from collections.abc import Sequence

from grader.grading.check import Finding, Verdict
from grader.grading.selection import Item, Part
from grader.record import CaseResult, QuestionResult, points

ONLY_TRIVIAL = (
    "No points yet: a function that always returns the same answer would pass this case too. "
    "Pass one harder case to earn them."
)
UNPROVEN = "These points count only when the other cases of this question pass."


def score(part: Part, verdicts: Sequence[Verdict], results: list[CaseResult]) -> QuestionResult:
    """A case earns its own points. The rest share what is left, by default all or nothing."""
    question, pairs = part.question, list(zip(part.items, verdicts, strict=True))
    counts = all(v.status == "passed" for v in verdicts) or any(_shows_work(*p) for p in pairs)
    sharers = [v for item, v in pairs if item.case.points is None]
    judged = [v for v in sharers if v.finding is not Finding.NOT_JUDGED]
    # Raising NotImplementedError on an input that would show a fault must not hide the fault.
    unproven = any(v.faulty or v.status == "not_implemented" for v in verdicts)
    all_passed = bool(judged) and all(v.status == "passed" for v in judged)
    earned = possible = 0.0
    for (item, verdict), result in zip(pairs, results, strict=True):
        worth, passed = item.case.points or item.share, verdict.status == "passed"
        if item.case.points is None:
            gained = worth if all_passed or (passed and question.partial_credit) else 0
        elif verdict.earned is None:
            gained = worth if passed else 0
        else:
            gained = verdict.earned
        if gained and item.case.runs_last() and unproven:
            gained = 0
            result.notes.append(UNPROVEN)
        if gained and not counts:
            gained = 0
            result.notes.append(ONLY_TRIVIAL)
        gained, worth = question.scaled(gained), question.scaled(worth)
        earned, possible = earned + gained, possible + worth
        if item.case.points is not None or question.partial_credit:
            result.score, result.max_score = points(gained), points(worth)
    return QuestionResult(
        id=question.id,
        title=question.title,
        score=points(earned),
        max_score=points(question.worth if question.manual else possible),
        extra_credit=question.extra_credit,
        manual=question.manual,
        cases=results,
    )


def _shows_work(item: Item, verdict: Verdict) -> bool:
    if verdict.earned is not None:
        return True
    waived = verdict.finding is Finding.WAIVED
    return verdict.status == "passed" and not waived and not item.case.passes_trivially()
