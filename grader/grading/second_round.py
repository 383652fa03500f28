"""Where a grade counts, the members of a suite must pass a second round too.

It begins only when the first is over and its worker is gone. So nothing that the submission has
learnt there can reach the second, not even through the times at which its calls come.
"""

from collections.abc import Sequence

from grader.course.model import Question
from grader.grading.cases import grader_error
from grader.grading.job import Job
from grader.grading.judging import Outcome
from grader.grading.parts import Item
from grader.record import Doubt
from grader.runner.session import SLEEP_FACTOR, Session, Unconfined

MEMBER_SECONDS = 0.5
"""What each member of a suite may take, even when its question has no time left."""

Judged = Sequence[tuple[Item, Outcome]]


def second_round(
    job: Job, question: Question, judged: Judged, session: Session, left: float
) -> float:
    """Replace the verdicts of the members among these cases. Return the seconds that are left."""
    if not session.counts:
        return left
    for path in dict.fromkeys(item.path for item, _ in judged if item.suite):
        members = [(item, outcome) for item, outcome in judged if item.path == path]
        # An earlier failure does run again, as a later member may need what it leaves behind.
        while members and not _has_something_to_confirm(members[-1][1]):
            members.pop()
        session.begin(MEMBER_SECONDS)
        for item, outcome in members:
            verdict = outcome.verdict
            if verdict.ended_worker or verdict.never_ran or verdict.status == "skipped":
                continue
            seconds = min(job.limit(question, item.case), max(left, outcome.spent, MEMBER_SECONDS))
            session.resume(path, seconds, SLEEP_FACTOR * seconds)
            _confirm(job, item, outcome, session)
            left -= session.spent()
    return left


def _has_something_to_confirm(outcome: Outcome) -> bool:
    return outcome.verdict.status == "passed" or bool(outcome.verdict.earned)


def _confirm(job: Job, item: Item, outcome: Outcome, session: Session) -> None:
    assert item.suite
    try:
        outcome.verdict = item.suite.confirmed(item.case, outcome.verdict, session)
    except Unconfined:
        raise
    except Exception as error:
        session.dismiss_companions()
        outcome.verdict = grader_error(job, error, outcome.verdict)


def join_doubts(judged: Judged) -> None:
    """Give all the doubts about one suite the one fix that settles them together."""
    doubted = [(item, outcome) for item, outcome in judged if outcome.verdict.doubt]
    for item, outcome in doubted:
        if item.suite and outcome.verdict.doubt:
            alike = [other.case for other, _ in doubted if other.path == item.path]
            fix = item.suite.remedy(alike, f"{item.path.parent.name}/{item.path.name}")
            outcome.verdict.doubt = Doubt(outcome.verdict.doubt.cause, fix)
