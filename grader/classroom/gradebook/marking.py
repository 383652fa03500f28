"""Lay work out for the markers, list what is left to mark, and put their marks into results."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.digests import short_digest
from grader.classroom.gradebook.marks import COMMENTS, HEADINGS, POINTS, Mark, Marks
from grader.classroom.holds import Hold
from grader.classroom.intake import manual_files
from grader.classroom.intake.archives import Unpacker, Unusable
from grader.classroom.roster.students import Student
from grader.classroom.store import Store, file_name
from grader.classroom.tables import as_written, read_table, to_csv
from grader.course.errors import CourseError
from grader.course.model import Question
from grader.record import QuestionResult, Result, points
from grader.reports.remarks import Remark

FOLDER = "to_mark"
MAX_MB = 2_000
COLUMNS = ["id", "question", "points", "comment", "max_points", "name", "files", "version"]


class Seen(Struct):
    """What a run knew of one question of one submission."""

    version: str
    files: dict[str, str]
    """The digest of each, by its path in the folder."""
    mark: str = ""
    marked_version: str = ""
    """Of the work that the mark was given for."""


Record = dict[str, dict[str, Seen]]
"""By the id of the work, and the question."""


class Marked(NamedTuple):
    status: str
    result: Result
    notes: list[str]
    holds: tuple[Hold, ...] = ()


class Marking:
    def __init__(
        self, store: Store, questions: Sequence[Question], marks: Marks, earlier: Record
    ) -> None:
        self._store, self._marks, self._earlier = store, marks, earlier
        self._questions = {question.id: question for question in questions if question.manual}
        self.record: Record = {}
        self._waiting: dict[tuple[str, str], list[object]] = {}
        self._warnings: dict[str, None] = {}

    def apply(self, student: Student, status: str, result: Result, code: str) -> Marked:
        """`code` is the digest of the code, which a question that names no files is about."""
        if not self._questions:
            return Marked(status, result, [])
        if student.work_id not in self.record:
            self.record[student.work_id] = self._lay_out(student, code)
        seen, notes = self.record[student.work_id], list[str]()
        if status == "empty" and any(one.files for one in seen.values()):
            status = "graded"  # The report may be all that was handed in.

        def marked(own: QuestionResult) -> QuestionResult:
            question, mark = self._questions[own.id], self._marks.get((student.work_id, own.id))
            if mark:
                self._check(student, own.id, mark)
                score = points(question.scaled(mark.points))
                return replace(own, score=score, marked=True, comment=mark.comment)
            if not seen[own.id].files and status not in ("graded", "ambiguous", "regrade"):
                return replace(own, marked=True, comment="Nothing was found to mark.")
            if own.id not in student.dropped:
                self._wait(student, question, seen[own.id])
                if question.files and not seen[own.id].files:
                    notes.append(f"No {' or '.join(question.files)} was found for {own.id}.")
            return own

        questions = [marked(own) if own.manual else own for own in result.questions]
        return Marked(status, result.with_questions(questions), notes)

    def is_stale(self, student: Student) -> bool:
        seen = self.record.get(student.work_id, {}).values()
        return any(one.mark and one.marked_version != one.version for one in seen)

    def write_list(self, given: Iterable[Path], warnings: list[str]) -> None:
        """A list that a marker has written in is left alone, and the rest go into the next."""
        warnings += sorted(self._warnings)
        rows = sorted(self._waiting.items())
        waiting = {(as_written(str(row[0])), question): row for (_, question), row in rows}
        read = {path.resolve() for path in given}
        for number in count(1):
            name = "to_mark.csv" if number == 1 else f"to_mark_{number}.csv"
            path = self._store.folder / name
            listed = _listed_if_used(path)
            if listed is None:
                if waiting or path.exists() or (number == 1 and self._questions):
                    self._store.write(name, to_csv([COLUMNS, *waiting.values()]))
                if waiting:
                    warnings.append(f"Still to mark: {len(waiting):,}, listed in {name}.")
                return
            left = {key: row for key, row in waiting.items() if key not in listed}
            if len(left) < len(waiting):
                fix = "" if path.resolve() in read else f" To count its marks, add --marks {path}."
                warnings.append(f"Still to mark: {len(waiting) - len(left):,}, in {name}.{fix}")
            waiting = left

    def _wait(self, student: Student, question: Question, seen: Seen) -> None:
        """A group's work is listed once, under the member who handed it in if there is one."""
        id, work = student.handin.id, student.work_id
        if id == work or (work not in student.group and id == min(student.group)):
            row = [id, question.id, "", "", points(question.points), student.name]
            self._waiting[work, question.id] = [*row, "; ".join(seen.files), seen.version]

    def _check(self, student: Student, question: str, mark: Mark) -> None:
        seen = self.record[student.work_id][question]
        earlier = self._earlier.get(student.work_id, {}).get(question)
        seen.mark = short_digest([mark.points, mark.comment, mark.version])
        if mark.version:
            seen.marked_version = mark.version
        elif earlier:  # A new mark is for the files that were laid out before this run.
            is_new = earlier.mark != seen.mark
            seen.marked_version = earlier.version if is_new else earlier.marked_version
        else:
            seen.marked_version = seen.version
        if seen.marked_version != seen.version:
            doubt = (
                f" on {question} has changed since it was marked. The mark still counts. Check it, "
                f"and then put {seen.version} in that row, in a column headed `version`."
            )
            self._warnings[Remark(f"{mark.place}: The work of ", [student.work_id], doubt)] = None

    def _lay_out(self, student: Student, code: str) -> dict[str, Seen]:
        earlier, seen = self._earlier.get(student.work_id, {}), {}
        before = {path: digest for one in earlier.values() for path, digest in one.files.items()}
        folder = f"{FOLDER}/{_safe(student.work_id)}"
        for id, question in self._questions.items():
            files = self._copy(student, question, folder, before)
            work = sorted(files.values()) if question.files else code
            # The letter keeps a spreadsheet from reading it as a number.
            seen[id] = Seen(f"v{short_digest(work)[:8]}", files)
        for path in before.keys() - {path for one in seen.values() for path in one.files}:
            if path.startswith(f"{folder}/") and ".." not in path.split("/"):
                self._store.remove(path)
        return seen

    def _copy(
        self, student: Student, question: Question, folder: str, before: dict[str, str]
    ) -> dict[str, str]:
        files = {}
        with Unpacker(megabytes=MAX_MB) as unpacker:
            for name, entry in manual_files.find(student.handin, question.files, unpacker).items():
                path = f"{folder}/{_safe(name)}"
                try:
                    unpacker.spend(size=entry.size)
                    files[path] = entry.digest()[:16]
                except Unusable as fault:
                    if fault.cause == "regrade":
                        raise
                    why = f": {name} was not laid out. {fault}"
                    self._warnings[Remark("", [student.work_id], why)] = None
                    continue
                # A marker may have written on a copy, so it is replaced only by new work.
                if before.get(path) != files[path] or not (self._store.folder / path).exists():
                    self._store.copy(path, entry.chunks())
        return files


def _safe(name: str) -> str:
    return file_name(name) if name.strip(".") else f"_{name}"


def _listed_if_used(path: Path) -> set[tuple[str, str]] | None:
    """The ids and questions in a list, or None if no one has written in it."""
    if not path.exists():
        return None
    try:
        table = read_table(path, HEADINGS)
    except CourseError:  # It may hold someone's work all the same.
        return set()
    rows = range(len(table.rows))
    written = any(table.cell(n, *POINTS) or table.cell(n, *COMMENTS) for n in rows)
    if table.header == COLUMNS and not written:
        return None
    return {(table.cell(n, "id"), table.cell(n, "question")) for n in rows}
