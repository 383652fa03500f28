"""Lay work out for the markers, list what is left to mark, and put their marks into results."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.digests import short_digest
from grader.classroom.gradebook.marks import COMMENTS, HEADINGS, POINTS, Mark, Marks, Record, Seen
from grader.classroom.intake import manual_files
from grader.classroom.intake.archives import Unpacker, Unusable
from grader.classroom.intake.wanted import DOCUMENTS
from grader.classroom.roster.students import Student
from grader.classroom.store import Store, file_name
from grader.classroom.tables import as_written, read_table, to_csv
from grader.course.errors import CourseError
from grader.course.model import Question
from grader.record import QuestionResult, Result, points
from grader.reports.summary import UNDECIDED

FOLDER = "to_mark"
MAX_MB = 2_000
NOT_COPIED = "not copied"
"""It stands before the size of a file, in place of its digest."""


class Marked(NamedTuple):
    status: str
    result: Result
    notes: list[str]


class ToMark(NamedTuple):
    """A row of to_mark.csv."""

    id: str
    question: str
    points: str
    comment: str
    max_points: float
    name: str
    files: str
    version: str


class Marking:
    """Takes students one at a time. A mark counts only for the work that it was given for."""

    def __init__(
        self, store: Store, questions: Sequence[Question], marks: Marks, earlier: Record
    ) -> None:
        self._store = store
        self._questions = {question.id: question for question in questions if question.manual}
        self._marks = marks
        self._earlier = earlier
        self.record: Record = {}
        self._waiting: dict[tuple[str, str], ToMark] = {}

    def apply(self, student: Student, status: str, result: Result, code: str) -> Marked:
        """`code` is the digest of the code, which a question that names no files is about."""
        if not self._questions:
            return Marked(status, result, [])
        if student.work_id not in self.record:
            self.record[student.work_id] = self._lay_out(student, code)
        if status == "empty" and self._has_work_to_mark(student):
            status = "graded"  # The report may be all that was handed in.
        notes: list[str] = []
        questions = []
        for own in result.questions:
            if own.manual:
                own = self._marked(student, status, own, notes)
            questions.append(own)
        return Marked(status, result.with_questions(questions), notes)

    def write_list(self, given: Iterable[Path], warnings: list[str]) -> None:
        """A list that a marker has written in is left alone, and the rest go into the next."""
        waiting = [row for _, row in sorted(self._waiting.items())]
        read = {path.resolve() for path in given}
        for number in count(1):
            name = _list_name(number)
            path = self._store.folder / name
            listed = _listed_if_used(path)
            if listed is None:
                if waiting or path.exists() or (number == 1 and self._questions):
                    self._store.write(name, to_csv([ToMark._fields, *waiting]))
                if waiting:
                    warnings.append(f"Still to mark: {len(waiting):,}, listed in {name}.")
                return
            left = [r for r in waiting if (as_written(r.id), r.question, r.version) not in listed]
            if len(left) < len(waiting):
                remark = f"Still to mark: {len(waiting) - len(left):,}, in {name}."
                if path.resolve() not in read:
                    remark += f" To count its marks, add --marks {path}."
                warnings.append(remark)
            waiting = left

    def _has_work_to_mark(self, student: Student) -> bool:
        """A report under another name or of another kind is for the marker to judge."""
        if any(seen.files for seen in self.record[student.work_id].values()):
            return True
        if not any(question.files for question in self._questions.values()):
            return False
        documents = [f"*{suffix}" for suffix in DOCUMENTS]
        with Unpacker(megabytes=MAX_MB) as unpacker:
            return bool(manual_files.find(student.handin, documents, unpacker))

    def _marked(
        self, student: Student, status: str, own: QuestionResult, notes: list[str]
    ) -> QuestionResult:
        """The question with its mark, or else as it was and listed for the marker."""
        question = self._questions[own.id]
        seen = self.record[student.work_id][own.id]
        mark = self._current_mark(student.work_id, question)
        if mark:
            score = points(question.scaled(mark.points))
            return replace(own, score=score, marked=True, comment=mark.comment)
        was_marked = (student.work_id, own.id) in self._marks
        if not was_marked and not seen.files and status not in ("graded", *UNDECIDED):
            return replace(own, marked=True, comment="Nothing was found to mark.")
        if own.id in student.dropped:
            return own
        self._wait(student, question, seen)
        if was_marked:
            notes.append(f"The work on {own.id} has changed, and must be marked again.")
        if question.files and not seen.files:
            notes.append(f"No {' or '.join(question.files)} was found for {own.id}.")
        for path, digest in seen.files.items():
            if digest.startswith(NOT_COPIED):
                notes.append(f"{path} is too large or damaged, so it is only in the download.")
        return own

    def _current_mark(self, work: str, question: Question) -> Mark | None:
        """The mark for today's version of the work. It also records what each mark was for."""
        seen = self.record[work][question.id]
        earlier = self._earlier.get(work, {}).get(question.id)
        current = None
        # One that names no version comes last, as only the record can tell later what it was for.
        marks = sorted(self._marks.get((work, question.id), []), key=lambda mark: not mark.version)
        for mark in marks:
            seen.mark = mark.digest
            seen.marked_version = mark.given_for(earlier) or seen.version
            seen.out_of = question.points
            if seen.marked_version != seen.version:
                continue
            if current is None:
                current = mark
            elif mark.comment not in current.comment:
                current = current._replace(comment=f"{current.comment}\n{mark.comment}".strip())
        return current

    def _wait(self, student: Student, question: Question, seen: Seen) -> None:
        """A group's work is listed once, under the member who handed it in if there is one."""
        id = student.handin.id
        work = student.work_id
        if id == work or (work not in student.group and id == min(student.group, default=id)):
            most = points(question.points)
            files = "; ".join(seen.files)
            row = ToMark(id, question.id, "", "", most, student.name, files, seen.version)
            self._waiting[work, question.id] = row

    def _lay_out(self, student: Student, code: str) -> dict[str, Seen]:
        """Put today's files into to_mark/ID/. The store keeps any that a marker has written in."""
        folder = f"{FOLDER}/{_safe(student.work_id)}"
        before: dict[str, str] = {}
        for earlier in self._earlier.get(student.work_id, {}).values():
            before |= earlier.files
        seen = {}
        withdrawn = set(before)
        for id, question in self._questions.items():
            files = self._copy(student, question, folder, before)
            withdrawn -= files.keys()
            if question.files:
                seen[id] = Seen(_version(sorted(files.values())), files)
            else:
                seen[id] = Seen(_version(code), files)
        for path in sorted(withdrawn):
            if path.startswith(f"{folder}/") and ".." not in path.split("/"):
                self._store.remove(path)
        return seen

    def _copy(
        self, student: Student, question: Question, folder: str, before: dict[str, str]
    ) -> dict[str, str]:
        """The digest of each of the question's files, by its path."""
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
                    files[path] = f"{NOT_COPIED} {entry.size}"
                    self._store.remove(path)
                    continue
                # A marker may have written on a copy, so it is replaced only by new work.
                if before.get(path) != files[path] or not (self._store.folder / path).exists():
                    self._store.copy(path, entry.chunks())
        return files


def _version(work: object) -> str:
    """Markers' files hold these, so the same work must get the same one in every release."""
    return f"v{short_digest(work)[:8]}"  # The letter keeps a spreadsheet from reading a number.


def _list_name(number: int) -> str:
    if number == 1:
        return "to_mark.csv"
    return f"to_mark_{number}.csv"


def _safe(name: str) -> str:
    if not name.strip("."):
        return f"_{name}"
    return file_name(name)


def _listed_if_used(path: Path) -> set[tuple[str, ...]] | None:
    """The id, question and version of each row of a list, or None if no one has written in it."""
    if not path.exists():
        return None
    try:
        table = read_table(path, HEADINGS)
    except CourseError:  # It may hold someone's work all the same.
        return set()
    rows = range(len(table.rows))
    is_written_in = any(table.cell(n, *POINTS) or table.cell(n, *COMMENTS) for n in rows)
    if tuple(table.header) == ToMark._fields and not is_written_in:
        return None
    return {tuple(table.cell(n, key) for key in ("id", "question", "version")) for n in rows}
