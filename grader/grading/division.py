"""How each question's points divide, for an instructor to look over."""

from collections.abc import Iterator, Sequence

from grader.course.model import Question
from grader.grading.parts import Part, share_of
from grader.record import maximum, points

SLIVER = 1 / 3
"""Tiers that hold less of a question's points than this hardly reward better work."""


def point_lines(parts: Sequence[Part]) -> Iterator[str]:
    yield _total([question for question, _ in parts])
    width = max(len(question.id) for question, _ in parts)
    for part in parts:
        yield f"       {part.question.id:{width}}  {_division(part)}"
    for part in parts:
        question = part.question
        tiers = _in_tiers(part)
        if 0 < tiers < SLIVER * question.worth:
            yield (
                f"Warning: the tiers of {question.id} hold only {points(tiers)} of its "
                f"{points(question.worth)} points, so an answer that is merely valid earns nearly "
                "all. To make the tiers grow with the question, lower `points` again and add "
                f"`scale_to: {points(question.worth)}`."
            )


def _total(questions: Sequence[Question]) -> str:
    text = f"Points: {maximum(questions)} in all"
    if extra := points(sum(q.worth for q in questions if q.extra_credit)):
        text += f", and {extra} of extra credit"
    if by_hand := points(sum(q.worth for q in questions if q.manual and not q.extra_credit)):
        text += f", and {by_hand} more that are marked by hand"
    return text


def _in_tiers(part: Part) -> float:
    tiered = (item.case.points or 0 for item in part.items if item.case.thresholds())
    return part.question.scaled(sum(tiered))


def _division(part: Part) -> str:
    question = part.question
    text = "0"
    if terms := [f"{points(n)} {name}" for name, n in _amounts(part).items() if points(n)]:
        text = f"{points(question.worth)} = {' + '.join(terms)}"
    if question.worth != question.points:
        text += f", scaled from {points(question.points)}"
    if costs := [f"{demand} {100 * cost:g}%" for demand, cost in question.edge_cases.items()]:
        text += f", less for edge cases ({', '.join(costs)})"
    if question.extra_credit:
        text += ", as extra credit"
    return text


def _amounts(part: Part) -> dict[str, float]:
    question, items = part
    if question.manual:
        return {"marked by hand": question.worth}
    own = sum(item.case.points or 0 for item in items if not item.case.thresholds())
    return {
        f"shared ({_manner(part)})": question.scaled(sum(item.share for item in items)),
        "in cases with their own points": question.scaled(own),
        "in tiers": _in_tiers(part),
    }


def _manner(part: Part) -> str:
    question, items = part
    shares = {share_of(question, item.case) for item in items if item.case.points is None}
    if len(shares) > 1:
        return f"by function, in {len(shares)} equal shares"
    if question.partial_credit:
        return "in equal parts"
    return "all or nothing"
