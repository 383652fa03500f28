"""Read the marks that people gave by hand."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from grader.classroom.roster.rows import is_label, is_statistic
from grader.classroom.roster.students import Directory, Student
from grader.classroom.tables import Table, heading_key, parse_number, read_table
from grader.course.errors import CourseError, choose_from
from grader.course.model import Question
from grader.record import points

IDS = ("id", "student id", "identifier", "student")
POINTS = ("points", "mark", "marks", "score", "grade")
COMMENTS = ("comment", "comments", "feedback")
HEADINGS = (*IDS, "question", *POINTS, *COMMENTS)


class Mark(NamedTuple):
    points: float
    comment: str
    version: str
    """Of the work, if the row came from to_mark.csv."""
    place: str


Marks = dict[tuple[str, str], Mark]
"""By the id of the work, and the question."""


def read_marks(
    paths: Sequence[Path],
    questions: Sequence[Question],
    students: Sequence[Student],
    warnings: list[str],
) -> Marks:
    """A row with no points is not marked yet. A mark for one member is the whole group's."""
    marks: Marks = {}
    directory = Directory(students)
    for path in paths:
        table = read_table(path, HEADINGS)
        warnings += table.warnings
        if not table.columns(*IDS) or not table.columns(*POINTS):
            raise table.error("It needs the columns `id`, `question`, `points` and `comment`.")
        for n in range(len(table.rows)):
            id, written = table.cell(n, *IDS), table.cell(n, *POINTS)
            if written in ("", "-") or _is_summary(table, n, directory, students, questions):
                continue
            if len(who := directory.saved(id)) != 1:
                fault = "fits two students" if who else "is no student's id"
                raise table.error_in(n, f"'{id[:50]}' {fault}. Use the id in to_mark.csv.")
            question = _question(table, n, questions)
            comment, version = table.cell(n, *COMMENTS), table.cell(n, "version")
            mark = Mark(_points(table, n, written, question), comment, version, table.place(n))
            most = parse_number(table.cell(n, "max_points"))
            if most and most != points(question.points):
                doubt = (
                    f"{path.name}: Its `max_points` for {question.id} is {points(most)}, but its "
                    f"marks count out of {points(question.points)}. To give marks another weight, "
                    f"keep `points: {points(most)}` in the course and add `scale_to`."
                )
                warnings += [doubt] if doubt not in warnings else []
            key = students[min(who)].work_id, question.id
            marks[key] = _merged(marks[key], mark, id, question) if key in marks else mark
    return marks


def _is_summary(
    table: Table,
    n: int,
    directory: Directory,
    students: Sequence[Student],
    questions: Sequence[Question],
) -> bool:
    """Whether the row is a title or a figure for the whole class, such as its average."""
    if not (id := table.cell(n, *IDS)):
        label = table.cell(n, "name") or table.cell(n, "question")
        if any(heading_key(label) in map(heading_key, (q.id, q.title)) for q in questions):
            return False
        return is_statistic(label) and not directory.saved(label)
    if directory.saved(id):
        return False
    if not is_statistic(id):
        return is_label(id)
    # `min` may be a slip for `minh`, if that student has no row.
    listed = {
        who for row in range(len(table.rows)) for who in directory.saved(table.cell(row, *IDS))
    }
    absent = [
        one.casefold() for who, s in enumerate(students) if who not in listed for one in s.ids
    ]
    return is_label(id) or not get_close_matches(id.casefold(), absent, cutoff=0.8)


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


def _points(table: Table, n: int, text: str, question: Question) -> float:
    most = points(question.points)
    own, _, out_of = re.sub(r"(?i)\s*(points?|pts?\.?)$", "", text).partition("/")
    value = parse_number(own)
    if value is None or value < 0 or (out_of and parse_number(out_of) != most):
        raise table.error_in(n, f"The points are '{text[:50]}'. Write a number from 0 to {most}.")
    if points(value) > most:
        message = f"{points(value)} is above the maximum of {most} for {question.id}. Correct it."
        raise table.error_in(n, message)
    return points(value)


def _merged(first: Mark, second: Mark, id: str, question: Question) -> Mark:
    if first.points != second.points:
        raise CourseError(
            f"{second.place}: The work of {id} has {second.points} for {question.id} here, but "
            f"{first.points} in {first.place}. Correct one. If one file replaces the other, add "
            "--forget marks and name all the files that count."
        )
    comment = "\n".join(dict.fromkeys(filter(None, (first.comment, second.comment))))
    return first._replace(comment=comment, version=first.version or second.version)
