"""Read the marks that people gave by hand, and tell which version of the work each is for."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from grader.classroom.digests import short_digest
from grader.classroom.roster.rows import is_label, is_statistic
from grader.classroom.roster.students import Directory, Student
from grader.classroom.tables import Table, heading_key, parse_number, read_table
from grader.course.errors import CourseError, choose_from
from grader.course.model import Question
from grader.record import points

IDS = ("id", "student id", "identifier", "student")
POINTS = ("points", "mark", "marks", "score", "grade")
COMMENTS = ("comment", "comments", "feedback")
MAXIMUMS = (
    *("max_points", "out of", "max", "maximum", "max score", "max mark", "max marks"),
    *("maximum points", "maximum grade", "points possible", "possible"),
)
HEADINGS = (*IDS, "question", *POINTS, *COMMENTS)
UNIT = re.compile(r"(?i)\s*(points?|pts?\.?)$")
TOO_LOW_TO_BE_CHANCE = ((3, 0.25), (5, 0.5))
"""So many marks, of which none is above this part of the points, may be out of fewer points."""


class Seen(Struct):
    """What a run knew of one question of one submission. The next run reads it back."""

    version: str
    """Of the work that was laid out for the marker."""
    files: dict[str, str]
    """The digest of each, by its path in the folder."""
    mark: str = ""
    """The digest of its mark. If one of its marks names no version, it is that one's."""
    marked_version: str = ""
    """Of the work that this mark was given for."""
    out_of: float = 0
    """The question's points when this mark was first read."""


Record = dict[str, dict[str, Seen]]
"""By the id of the work, and the question."""


class Mark(NamedTuple):
    points: float
    comment: str
    version: str
    """Of the work, if the row names one, as those of to_mark.csv do."""
    place: str
    names_its_maximum: bool

    @property
    def digest(self) -> str:
        return short_digest([self.points, self.comment, self.version])

    def given_for(self, earlier: Seen | None) -> str:
        """The version of the work that was marked, or "" if it can only be today's."""
        if self.version or earlier is None:
            return self.version
        if earlier.mark == self.digest:
            return earlier.marked_version
        return earlier.version  # A new mark is for the files that the last run laid out.


Marks = dict[tuple[str, str], list[Mark]]
"""By the id of the work, and the question. Each version that is named has one."""


def read_marks(
    paths: Sequence[Path],
    questions: Sequence[Question],
    students: Sequence[Student],
    warnings: list[str],
    earlier: Record | None = None,
) -> Marks:
    """A row with no points is not marked yet. A mark for one member is the whole group's."""
    by_version: dict[tuple[str, str], dict[str, Mark]] = {}
    for path in paths:
        table = read_table(path, HEADINGS)
        warnings += table.warnings
        found = list(_marks_in(table, questions, students))
        _check_spread(table, found, questions)
        for key, mark in found:
            known = by_version.setdefault(key, {})
            if mark.version in known:
                mark = _merged(known[mark.version], mark, key)
            known[mark.version] = mark
    marks = {key: list(known.values()) for key, known in by_version.items()}
    worth = {question.id: question.points for question in questions}
    for (work, question), own in marks.items():
        seen = (earlier or {}).get(work, {}).get(question)
        _check_against_each_other(own, seen, (work, question))
        for mark in own:
            if seen and seen.mark == mark.digest and not mark.names_its_maximum:
                _check_maximum(mark.place, seen.out_of, worth[question], question)
    return marks


def _marks_in(
    table: Table, questions: Sequence[Question], students: Sequence[Student]
) -> Iterator[tuple[tuple[str, str], Mark]]:
    if not table.columns(*IDS) or not table.columns(*POINTS):
        raise table.error("It needs the columns `id`, `question`, `points` and `comment`.")
    directory = Directory(students)
    for n in range(len(table.rows)):
        id = table.cell(n, *IDS)
        written = table.cell(n, *POINTS)
        if written in ("", "-") or _is_summary(table, n, directory, students, questions):
            continue
        who = directory.saved(id)
        if not who:
            raise table.error_in(n, f"'{id[:50]}' is no student's id. Use the id in to_mark.csv.")
        if len(who) > 1:
            raise table.error_in(n, f"'{id[:50]}' fits two students. Use the id in to_mark.csv.")
        question = _question(table, n, questions)
        maximum = _number(table.cell(n, *MAXIMUMS).lstrip("/"))
        _check_maximum(table.place(n), maximum, question.points, question.id)
        mark = Mark(
            points=_points(table, n, written, question),
            comment=table.cell(n, *COMMENTS),
            version=table.cell(n, "version").lower(),
            place=table.place(n),
            names_its_maximum=bool(maximum) or "/" in written,
        )
        yield (students[min(who)].work_id, question.id), mark


def _is_summary(
    table: Table,
    n: int,
    directory: Directory,
    students: Sequence[Student],
    questions: Sequence[Question],
) -> bool:
    """Whether the row is a title or a figure for the whole class, such as its average."""
    id = table.cell(n, *IDS)
    if not id:
        label = table.cell(n, "name") or table.cell(n, "question")
        for question in questions:
            if heading_key(label) in (heading_key(question.id), heading_key(question.title)):
                return False
        return is_statistic(label) and not directory.saved(label)
    if directory.saved(id):
        return False
    if is_label(id):
        return True
    # `min` may be a slip for `minh`, if that student has no row.
    return is_statistic(id) and not _is_near_an_absent_id(id, table, directory, students)


def _is_near_an_absent_id(
    id: str, table: Table, directory: Directory, students: Sequence[Student]
) -> bool:
    listed: set[int] = set()
    for n in range(len(table.rows)):
        listed |= directory.saved(table.cell(n, *IDS))
    absent = []
    for who, student in enumerate(students):
        if who not in listed:
            absent += [own.casefold() for own in student.ids]
    return bool(get_close_matches(id.casefold(), absent, cutoff=0.8))


def _question(table: Table, n: int, questions: Sequence[Question]) -> Question:
    name = table.cell(n, "question")
    manual = [question for question in questions if question.manual]
    if not manual:
        raise table.error_in(n, "No question of the course has `manual: true`. Add that to it.")
    if not name and len(manual) == 1:
        return manual[0]
    for spelled in (str.casefold, heading_key):
        for question in manual:
            names = question.id, *question.aliases, question.title
            if name and spelled(name) in map(spelled, names):
                return question
    fix = choose_from(name, [question.id for question in manual])
    raise table.error_in(n, f"'{name[:50]}' is not a question that is marked by hand. {fix}")


def _number(text: str) -> float | None:
    return parse_number(UNIT.sub("", text))


def _points(table: Table, n: int, text: str, question: Question) -> float:
    most = points(question.points)
    own, _, out_of = text.partition("/")
    value = _number(own)
    if value is None or value < 0 or (out_of and _number(out_of) != most):
        raise table.error_in(n, f"The points are '{text[:50]}'. Write a number from 0 to {most}.")
    if points(value) > most:
        message = f"{points(value)} is above the maximum of {most} for {question.id}. Correct it."
        raise table.error_in(n, message)
    return points(value)


def _check_maximum(place: str, out_of: float | None, worth: float, question: str) -> None:
    if not out_of or points(out_of) == points(worth):
        return
    out_of = points(out_of)
    worth = points(worth)
    raise CourseError(
        f"{place}: This mark was given out of {out_of}, but {question} has {worth} points. To "
        f"scale the marks, give the question `points: {out_of}` and `scale_to: {worth}` in the "
        f"course. To count them as they are, write {worth} in a column headed `max_points`."
    )


def _check_spread(
    table: Table, found: Sequence[tuple[tuple[str, str], Mark]], questions: Sequence[Question]
) -> None:
    """Stop if a file's marks state no maximum, and are all far below the question's."""
    for question in questions:
        marks = {work: mark for (work, id), mark in found if id == question.id}
        if any(mark.names_its_maximum for mark in marks.values()):
            continue
        given = [mark.points for mark in marks.values() if mark.points]
        worth = points(question.points)
        for least, part in TOO_LOW_TO_BE_CHANCE:
            if len(given) >= least and max(given) <= part * worth:
                raise table.error(
                    f"Its highest mark for {question.id} is {max(given)}, but the question has "
                    f"{worth} points. Add a column headed `max_points`, with the number that the "
                    "marks were given out of."
                )


def _check_against_each_other(marks: list[Mark], seen: Seen | None, key: tuple[str, str]) -> None:
    """A mark that names no version must agree with any that may be for the same work."""
    for unnamed in marks:
        if unnamed.version:
            continue
        for other in marks:
            if unnamed.given_for(seen) in ("", other.version):
                _check_same_points(unnamed, other, key)


def _merged(first: Mark, second: Mark, key: tuple[str, str]) -> Mark:
    _check_same_points(first, second, key)
    comments = dict.fromkeys(comment for comment in (first.comment, second.comment) if comment)
    return first._replace(comment="\n".join(comments))


def _check_same_points(first: Mark, second: Mark, key: tuple[str, str]) -> None:
    work, question = key
    if first.points != second.points:
        raise CourseError(
            f"{second.place}: The work of {work} has {second.points} for {question} here, but "
            f"{first.points} in {first.place}. Correct one. If one file replaces the other, add "
            "--forget marks and name all the files that count."
        )
