"""Which numbers in the name of a Canvas upload are the student's and the upload's.

The form is NAME_[LATE_]STUDENT_UPLOAD_FILE, but a group's NAME and a FILE may hold numbers too.
"""

import math
import re
from bisect import bisect

from grader.classroom.intake.archives import Entry

LETTER = r"(?:[^\W\d_]|[^\w\s\x00-\x7f])"
"""Python's own word characters leave out combining marks, which many scripts need."""
CANVAS_END = (
    r"(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[^\W_]+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
SHORT = 3
"""A group's number has at most this many digits."""

Matches = list[tuple[re.Match[str], Entry]]


def with_numbered_groups(matches: Matches) -> Matches:
    """`team_1_4821_903311_x.py` reads in two ways. An assignment's uploads have close numbers."""
    readings = [(_readings(match), entry) for match, entry in matches]
    certain = [found[0] for found, _ in readings if len(found) == 1 and found[0]["upload"]]
    sizes = sorted(math.log1p(int(match["upload"])) for match in certain)
    nameless = any(match["name"] is None and match["id"].isdecimal() for match in certain)
    return [(_likeliest(found, sizes, nameless), entry) for found, entry in readings]


def like_canvas(matches: Matches, entries: list[Entry]) -> bool:
    """`alice_2026_10_hw.zip` fits the pattern too, but there many people share a number."""
    names: dict[str, str] = {}
    for match, _ in matches:
        if names.setdefault(match["id"], match["name"]) != match["name"]:
            return False
    if all(_is_a_date(match) for match, _ in matches):
        return False
    return 2 * len(matches) >= len(entries) and any(entry.open for _, entry in matches)


def _readings(match: re.Match[str]) -> list[re.Match[str]]:
    """This one, and those in which the numbers before the id belong to the name."""
    if match["late"] or not match["id"].isdecimal() or _is_a_date(match):
        return [match]
    other = re.fullmatch(f"(?P<name>.{{{match.end('id')}}})_{CANVAS_END}", match.string)
    if not other:
        return [match]
    return [match, *_readings(other)]


def _likeliest(found: list[re.Match[str]], sizes: list[float], nameless: bool) -> re.Match[str]:
    """`sizes` are the logarithms of the upload numbers that are certain.

    `nameless` says that some of those uploads have no name before the id.
    """
    if found[-1]["late"]:
        return found[-1]
    if found[0]["name"] is None and not nameless and (sizes or len(found[0]["id"]) <= SHORT):
        found = found[1:] or found  # Canvas starts with a name, though that may be a number.
    if sizes:
        return min(found, key=lambda match: _distance(match, sizes))
    # With nothing to compare, a group's number is short, and an upload's is the longest.
    best = found[0]
    for other in found[1:]:
        may_be_a_group = len(best["id"]) <= SHORT or best["name"] is None
        if may_be_a_group and (not other["upload"] or len(other["upload"]) >= len(other["id"])):
            best = other
    return best


def _distance(match: re.Match[str], sizes: list[float]) -> float:
    """How far its upload's number is from the nearest of the others."""
    if not match["upload"]:  # A text entry is likelier than a number that is far from the rest.
        return math.log(2)
    size = math.log1p(int(match["upload"]))
    n = bisect(sizes, size)
    return min(abs(size - other) for other in sizes[max(n - 1, 0) : n + 1])


def _is_a_date(match: re.Match[str]) -> bool:
    return bool(re.fullmatch(r"20\d\d_\d\d?", f"{match['id']}_{match['upload']}"))
