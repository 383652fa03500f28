"""How each student's score came about, in the few words that the table of students has room for."""

from grader.classroom.gradebook.rows import Row
from grader.record import Result
from grader.reports.html.staff import Standing
from grader.reports.mistakes import failed_cases
from grader.reports.summary import REPORTED
from grader.reports.text import count


def standing_of(row: Row, result: Result) -> Standing:
    failed = []
    lost = []
    if row.status in REPORTED:
        failed = failed_cases(result)
    if row.status in REPORTED and not row.student.override:
        lost = _lost(row, result)
    # They stand in the order in which they are applied.
    policy = {"adjusted": _adjusted(row), "late": _late(row), "overridden": _overridden(row)}
    policy = {name: words for name, words in policy.items() if words}
    return Standing(row.status, row.score, lost, policy, failed)


def _lost(row: Row, result: Result) -> list[str]:
    """A dropped question costs nothing, nor does extra credit that was not earned."""
    parts = []
    for question in result.questions:
        earned = row.counted.get(question.id)
        if earned is None:
            continue
        if question.extra_credit and earned:
            parts.append(f"{question.id} {_signed(earned)}")
        elif not question.extra_credit and earned != question.max_score:
            lost = _signed(earned - question.max_score)
            parts.append(f"{question.id} {lost}")
    return parts


def _late(row: Row) -> str:
    late = row.student.lateness
    parts = []
    if late.days:
        parts.append(f"{count(late.days, 'day')} late")
    if late.slip_days:
        parts.append(count(late.slip_days, "slip day"))
    if late.percent and not row.student.override:
        parts.append(f"penalty {late.percent:g}%")
    return ", ".join(parts)


def _adjusted(row: Row) -> str:
    if row.student.override:
        return ""
    parts = []
    for adjustment in row.student.adjustments:
        if not adjustment.question:
            parts.append(_signed(adjustment.points))
        elif row.counted.get(adjustment.question) is not None:
            parts.append(f"{_signed(adjustment.points)} counted in {adjustment.question}")
    if not parts:
        return ""
    return f"Adjusted {', '.join(parts)}"


def _overridden(row: Row) -> str:
    if not row.student.override:
        return ""
    if row.raw_score is None:
        return "Set by override"
    return f"Set by override, from {round(row.raw_score, 2):g}"


def _signed(points: float) -> str:
    return f"{round(points, 2):+g}".replace("-", "\N{MINUS SIGN}")
