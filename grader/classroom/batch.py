"""Grade what is missing or changed, and turn every student's result into a row and feedback."""

import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.digests import Files, digest
from grader.classroom.feedback.report import feedback_basis, write_feedback
from grader.classroom.feedback.staff_pages import StaffPages
from grader.classroom.gradebook.history import Standing, standing
from grader.classroom.gradebook.marking import Marking
from grader.classroom.gradebook.rows import Row, row_for
from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.sources import collect
from grader.classroom.intake.staging import Sources, python_files
from grader.classroom.intake.wanted import Wanted
from grader.classroom.roster.students import Student
from grader.classroom.running.local import Outcomes
from grader.classroom.running.reuse import Kept, Reuse
from grader.classroom.running.tasks import Failed, Settings, Task
from grader.classroom.store import Stamp, Store, decoded, file_name
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import select
from grader.grading.submissions import blank
from grader.record import Result, Status
from grader.reports.json_file import to_json
from grader.reports.remarks import Remark
from grader.reports.summary import Tally
from grader.reports.text import one_line

Runner = Callable[[Settings, Iterator[Task]], Outcomes]
Key = tuple[str, tuple[str, ...]]
"""The digest of a submission's files, and the questions to grade."""
REGRADE = "The grader failed, through no fault of the submission. Run the batch again."


class Work(NamedTuple):
    """What is known of a submission before it is run. `files` is their digest."""

    student: Student
    files: str
    notes: list[str]
    kept: dict[str, Kept]
    code: Files
    """Its Python files."""


class Batch:
    """Files and whole results pass through one at a time. Identical submissions are run once."""

    def __init__(
        self, course: Course[Check], settings: Settings, store: Store, asked: Collection[str] = ()
    ) -> None:
        """The folder is to hold the questions of `settings`. `asked` are those named with -q."""
        self.course, self.settings, self.store = course, settings, store
        self.rows: dict[str, Row] = {}
        self.standings: dict[str, Standing] = {}
        self.tally = Tally()
        self.kept = self.graded = 0
        self._parts = select(course, settings.questions)
        self.wanted = Wanted.of(course)
        self._reuse = Reuse(course, settings, self._parts, asked)
        self.questions = [part.question for part in self._parts]
        self.marking = Marking(store, self.questions, {}, {})
        """With no marks, until it is replaced."""
        seeded = settings.seed != course.settings.seed
        self.command = f"grader grade --seed {settings.seed}" if seeded else "grader grade"
        self.staff_pages = StaffPages(store, self.wanted, self.command)
        self._running: dict[str, Key] = {}
        self._sharing: dict[Key, list[Work]] = {}
        self._outcomes: dict[Key, bytes] = {}
        """Compressed, for the identical submissions that are still to come."""
        self._outdated: set[str] = set()
        self._unchecked: set[str] = set()
        self._lost: list[str] = []
        self._fits: set[bool] = set()
        """For each result, whether it has the files and functions of half of the questions."""
        self.questions_run: set[str] = set()

    def run(
        self, students: Sequence[Student], runner: Runner, progress: Callable[[int, int], None]
    ) -> list[Row]:
        """`progress` gets how many are done, of those that had no current result."""
        pending = [student for student in students if not self._settled(student)]
        settled = len(self.rows)
        if pending:
            progress(0, len(pending))
            with closing(runner(self.settings, self._tasks(pending))) as outcomes:
                for id, outcome in outcomes:
                    self._finish(id, outcome)
                    progress(len(self.rows) - settled, len(pending))
        return [self.rows[student.handin.id] for student in students]

    def warnings(self) -> Iterator[str]:
        if self._outdated:
            yield (
                f"Kept, although their cases, the settings or the grader have changed since: "
                f"{', '.join(sorted(self._outdated))}. Run without -q to grade them again."
            )
        if self._unchecked:
            yield (
                "Kept from an earlier version of the grader: "
                f"{', '.join(sorted(self._unchecked))}. It cannot be told whether a student's "
                "files have changed since. If any have, run without -q."
            )
        if self._fits == {False}:
            yield (
                f"No submission has the files and functions for even half of the course "
                f"'{self.course.settings.title}'. If you meant another course, add --course."
            )
        yield from self._lost

    def _settled(self, student: Student) -> bool:
        ids = (student.handin.id, *student.group)
        if not student.handin.entries:
            self._ungraded(student, "missing", "Nothing was handed in.")
        elif not self._reuse.fingerprints:
            self._complete(Work(student, "", [], {}, {}), None, [])
        elif any(self.store.result_path(id).exists() for id in ids):
            sources = self._sources(student)
            if sources and not self._left(work := self._work(student, sources)):
                self.kept += 1
                self._complete(work, None, [])
        return student.handin.id in self.rows

    def _tasks(self, students: Sequence[Student]) -> Iterator[Task]:
        for student in students:
            if not (sources := self._sources(student)):
                continue
            work = self._work(student, sources)
            key = work.files, self._left(work)
            if not key[1]:  # A partner's result has come in since.
                self.graded += 1
                self._complete(work, None, [])
            elif key in self._outcomes:
                self._take(work, zlib.decompress(self._outcomes[key]))
            elif key in self._sharing:
                self._sharing[key].append(work._replace(code=self._sharing[key][0].code))
            else:
                self._running[student.handin.id], self._sharing[key] = key, [work]
                self.questions_run.update(key[1])
                yield Task(student.handin.id, sources.files, key[1])

    def _work(self, student: Student, sources: Sources) -> Work:
        files, kept = digest(sources.files), dict[str, Kept]()
        for id in dict.fromkeys([student.handin.id, *student.group]):
            stored = None if kept else self.store.stored(id, self.course.kinds)
            if stored and (id == student.handin.id or stored.stamp.fingerprint == files):
                kept = self._reuse.kept(stored, files)
        student = student.doubting(sources.doubts)
        return Work(student, files, sources.notes, kept, python_files(sources.files))

    def _left(self, work: Work) -> tuple[str, ...]:
        return tuple(id for id in self._reuse.fingerprints if id not in work.kept)

    def _sources(self, student: Student) -> Sources | None:
        """The files, or else None with the student's row made."""
        try:
            return collect(student.handin.entries, self.wanted)
        except Unusable as fault:
            self._ungraded(student.doubting(fault.doubts), fault.cause, str(fault))
        except Exception as error:
            self._ungraded(student, "regrade", f"{REGRADE} {error!r}")
        return None

    def _finish(self, id: str, outcome: bytes | Failed) -> None:
        key = self._running.pop(id)
        if not isinstance(outcome, Failed):
            self._outcomes[key] = zlib.compress(outcome, 1)
        for work in self._sharing.pop(key):
            self._take(work, outcome)

    def _take(self, work: Work, outcome: bytes | Failed) -> None:
        if isinstance(outcome, Failed):
            cause = f"{REGRADE} {outcome.reason[:300]}"
            self._complete(work, self._blank("grader_error", cause), [cause])
        else:
            new = decoded(outcome, self.course.kinds)
            self.graded += not new.grader_failed
            self._complete(work, new, [REGRADE])

    def _complete(self, work: Work, new: Result | None, if_failed: list[str]) -> None:
        """`if_failed` are the notes for a fault of the grader."""
        result, stamp = self._reuse.joined(work.kept, new, work.files)
        for id, kept in work.kept.items():
            if kept.fingerprint != self._reuse.fingerprints[id]:
                (self._outdated if kept.fingerprint else self._unchecked).add(id)
        lacking = sum(any(case.rule == "missing" for case in q.cases) for q in result.questions)
        self._fits.add(2 * lacking <= len(result.questions))
        notes = if_failed if result.grader_failed else work.notes
        seeds = [f"To rerun {id}, use --seed {seed}." for id, seed in stamp.seeds.items()]
        self._record(work.student, stamp, result, notes, seeds, work.code)

    def _ungraded(self, student: Student, status: str, cause: str) -> None:
        id, earlier = student.handin.id, self.store.stored(student.handin.id, self.course.kinds)
        if earlier and earlier.stamp.fingerprint and earlier.stamp.status != "regrade":
            loss = f" had earned {earlier.result.score}, but is now {status}."
            self._lost.append(Remark("", [id], loss))
        result = self._blank("grader_error" if status == "regrade" else "skipped", cause)
        self._record(student, Stamp(status, fingerprints={}), result, [cause])

    def _blank(self, status: Status, cause: str) -> Result:
        return blank(self.course.settings, self.settings.seed, self._parts, status, one_line(cause))

    def _record(
        self,
        student: Student,
        stamp: Stamp,
        result: Result,
        notes: list[str],
        advice: Sequence[str] = (),
        code: Files | None = None,
    ) -> None:
        """`advice` is for the feedback alone."""
        id, status = student.handin.id, stamp.status
        try:
            status, result, lacking = self.marking.apply(student, status, result, stamp.fingerprint)
        except Unusable as fault:  # The code's result stands, but there can be no final score.
            status, lacking = "regrade", [str(fault)]
        row = row_for(student, status, result, [*notes, *lacking])
        data = to_json(result)
        self.store.save(id, data, replace(stamp, status=row.status))
        self.rows[id], self.standings[id] = row, standing(row, result, stamp)
        self.tally.add(
            row.status, row.score, replace(result, max_score=row.max_score), student.dropped
        )
        if not self.store.read_only:
            row = row._replace(remarks=" ".join([row.remarks, *advice]).strip())
            basis = feedback_basis(row, result, data, self.command)
            if row.holds:
                for suffix in ("txt", "html"):
                    self.store.remove(f"feedback/{file_name(id)}.{suffix}")
            else:
                write_feedback(self.store, row, result, self.command, basis)
            self.staff_pages.add(row, result, basis, code or {}, stamp.fingerprint)
