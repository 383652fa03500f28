"""Tell a roster's students from the section titles and the counts between them."""

import re
from collections.abc import Callable, Sequence

SECTION = re.compile(
    r"(?i)\W*(section|group|lab|tutorial|class|period|cohort|recitation|discussion)\b"
    r"\W+(\w\w?|\S*\d\S*|[ivx]+)\b.*|.*\bsection\b.*"
)
COUNT = re.compile(
    r"(?i)\W*(\d+\s+(students?|enrol+ed|participants?|people|records?|rows?|(in\s+)?total)\b.*"
    r"|((grand|sub)\s*)?totals?(\W*\d*|\s+(students|enrol+\w+|number|count|of|for)\b.*)"
    r"|(number\s+of\s+students|students\s+enrol+ed)\b.*"
    r"|((student\s+)?count|students|enrol+ed|enrol+ment)\W*\d*)"
)
STATISTIC = re.compile(
    r"(?i)\W*((class|course|section|group|overall)\s+)?"
    r"(averages?|avg|mean|median|mode|sum|total|count|(max|min)(imum)?|highest|lowest|range"
    r"|variance|sd|(std?|standard)\W*(dev(iation)?)?)"
    r"(\W+(points|marks?|scores?|grades?))?(\s*\(.*\))?\W*"
)
MAX_LABEL = 200
ID_TRAITS = (lambda id: " " in id, lambda id: not re.search(r"[\d@]", id))
NAME_TRAITS = (lambda name: bool(re.search(r"[\d:]", name)),)

Entry = tuple[Sequence[str], str]
"""A row's ids and its name."""


def remarks(entries: Sequence[Entry]) -> set[int]:
    """The entries that are no students: by their words, or else as lone cells of an odd shape."""
    full = [(ids, name) for ids, name in entries if _is_full(ids, name)]
    odd_id = _unlike([id for ids, _ in full for id in ids], ID_TRAITS)
    odd_name = _unlike([name for _, name in full if name], NAME_TRAITS)

    def is_remark(ids: Sequence[str], name: str) -> bool:
        if len(ids) > 1:
            return False
        if not ids:
            return is_label(name) or odd_name(name)
        if _is_full(ids, name):
            return bool(COUNT.fullmatch(name[:MAX_LABEL])) or (" " in ids[0] and is_label(ids[0]))
        return is_label(ids[0]) or odd_id(ids[0])

    found = {n for n, entry in enumerate(entries) if is_remark(*entry)}
    # A list of nothing but `Group 1`, `Group 2` and so on is a roster of groups.
    return found if len(found) < len(entries) else set()


def _is_full(ids: Sequence[str], name: str) -> bool:
    """Whether the row has two cells that may name a student."""
    has_a_name = any(map(str.isalpha, name))
    return len(ids) + has_a_name > 1


def is_label(text: str) -> bool:
    return any(pattern.fullmatch(text[:MAX_LABEL]) for pattern in (SECTION, COUNT))


def is_statistic(text: str) -> bool:
    """Such as `Average`. It may also be a student, as `Max` may, so look for one first."""
    return bool(STATISTIC.fullmatch(text[:MAX_LABEL]))


def _unlike(others: list[str], traits: Sequence[Callable[[str], bool]]) -> Callable[[str], bool]:
    """A test for a trait that none of `others` has."""
    absent = [trait for trait in traits if others and not any(map(trait, others))]
    return lambda text: any(trait(text) for trait in absent)
