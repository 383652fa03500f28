"""Tell a roster's students from the section titles and the counts between them."""

import re
from collections.abc import Sequence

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

Entry = tuple[Sequence[str], str]
"""A row's ids and its name."""


def remarks(entries: Sequence[Entry]) -> set[int]:
    """The entries that are no students: by their words, or else as lone cells of an odd shape."""
    id_shapes: set[str] = set()
    name_shapes: set[str] = set()
    for ids, name in entries:
        if _is_full(ids, name):
            id_shapes.update(*map(_shapes_of_id, ids))
            name_shapes.update(_shapes_of_name(name))

    def is_remark(ids: Sequence[str], name: str) -> bool:
        if len(ids) > 1:
            return False
        if not ids:
            return is_label(name) or _is_odd(_shapes_of_name(name), name_shapes)
        if _is_full(ids, name):
            return bool(COUNT.fullmatch(name[:MAX_LABEL])) or (" " in ids[0] and is_label(ids[0]))
        return is_label(ids[0]) or _is_odd(_shapes_of_id(ids[0]), id_shapes)

    found = {n for n, entry in enumerate(entries) if is_remark(*entry)}
    if len(found) == len(entries):  # A list of nothing but `Group 1` and so on is one of groups.
        return set()
    return found


def _shapes_of_id(id: str) -> set[str]:
    shapes = {"id"}
    if " " in id:
        shapes.add("has a space")
    if not re.search(r"[\d@]", id):
        shapes.add("is no number or address")
    return shapes


def _shapes_of_name(name: str) -> set[str]:
    if re.search(r"[\d:]", name):
        return {"name", "has a digit or a colon"}
    if name:
        return {"name"}
    return set()


def _is_odd(shapes: set[str], of_students: set[str]) -> bool:
    """Whether a cell has a shape that no full row has, if there are any to compare it with."""
    return bool(of_students) and not shapes <= of_students


def _is_full(ids: Sequence[str], name: str) -> bool:
    """Whether the row has two cells that may name a student."""
    has_a_name = any(map(str.isalpha, name))
    return len(ids) + has_a_name > 1


def is_label(text: str) -> bool:
    return any(pattern.fullmatch(text[:MAX_LABEL]) for pattern in (SECTION, COUNT))


def is_statistic(text: str) -> bool:
    """Such as `Average`. It may also be a student, as `Max` may, so look for one first."""
    return bool(STATISTIC.fullmatch(text[:MAX_LABEL]))
