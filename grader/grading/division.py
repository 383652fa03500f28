"""How each question's points divide, for an instructor to look over."""

from collections.abc import Iterator, Sequence

from grader.grading.selection import Part, share_of
from grader.record import maximum, points

SLIVER = 1 / 3
"""Tiers that hold less of a question's points than this hardly reward better work."""


def point_lines(parts: Sequence[Part]) -> Iterator[str]:
    extra = points(sum(q.worth for q, _ in parts if q.extra_credit))
    more = f", and {extra} of extra credit" if extra else ""
    if by_hand := points(sum(q.worth for q, _ in parts if q.manual and not q.extra_credit)):
        more += f", and {by_hand} more that are marked by hand"
    yield f"Points: {maximum(q for q, _ in parts)} in all{more}"
    width = max(len(question.id) for question, _ in parts)
    for part in parts:
        yield f"       {part.question.id:{width}}  {_division(part)}"
    for part in parts:
        question, tiers = part.question, _in_tiers(part)
        if 0 < tiers < SLIVER * question.worth:
            yield (
                f"Warning: the tiers of {question.id} hold only {points(tiers)} of its "
                f"{points(question.worth)} points, so an answer that is merely valid earns nearly "
                "all. To make the tiers grow with the question, lower `points` again and add "
                f"`scale_to: {points(question.worth)}`."
            )


def _in_tiers(part: Part) -> float:
    tiered = (item.case.points or 0 for item in part.items if item.case.thresholds())
    return part.question.scaled(sum(tiered))


def _division(part: Part) -> str:
    question, items = part
    own = sum(item.case.points or 0 for item in items if not item.case.thresholds())
    manner = "in equal parts" if question.partial_credit else "all or nothing"
    shares = {share_of(question, item.case) for item in items if item.case.points is None}
    if len(shares) > 1:
        manner = f"by function, in {len(shares)} equal shares"
    amounts = {
        f"shared ({manner})": question.scaled(sum(item.share for item in items)),
        "in cases with their own points": question.scaled(own),
        "in tiers": _in_tiers(part),
        "marked by hand": question.worth if question.manual else 0,
    }
    terms = [f"{points(amount)} {name}" for name, amount in amounts.items() if points(amount)]
    text = f"{points(question.worth)} = {' + '.join(terms)}" if terms else "0"
    text += f", scaled from {points(question.points)}" if question.worth != question.points else ""
    costs = [f"{demand} {100 * cost:g}%" for demand, cost in question.edge_cases.items()]
    text += f", less for edge cases ({', '.join(costs)})" if costs else ""
    return f"{text}, as extra credit" if question.extra_credit else text
