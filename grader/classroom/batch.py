"""Grade what is missing or changed, and turn every student's result into a row and feedback."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from grader.classroom.archives import Unusable
from grader.classroom.gradebook import Row, Student, feedback, feedback_page, row_for
from grader.classroom.local import Outcomes
from grader.classroom.reuse import Kept, Reuse
from grader.classroom.sources import collect
from grader.classroom.staging import Sources, some
from grader.classroom.store import Stamp, Store, decoded, file_name
from grader.classroom.tasks import Failed, Settings, Task, digest
from grader.classroom.wanted import Wanted
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import select
from grader.grading.submissions import blank
from grader.record import Result, Status
from grader.reports.json_file import to_json
from grader.reports.summary import Tally
from grader.reports.text import one_line

Runner = Callable[[Settings, Iterator[Task]], Outcomes]
REGRADE = "The grader failed, through no fault of the submission. Run the batch again."


class Work(NamedTuple):
    """What is known of a submission before it is run. `files` is their digest."""

    student: Student
    files: str
    notes: list[str]
    kept: dict[str, Kept]


class Batch:
    """Only rows and counts stay in memory. Files and results pass through one at a time."""

    def __init__(
        self, course: Course[Check], settings: Settings, store: Store, asked: Collection[str] = ()
    ) -> None:
        """The folder is to hold the questions of `settings`. `asked` are those named with -q."""
        self.course, self.settings, self.store = course, settings, store
        self.rows: dict[str, Row] = {}
        self.tally = Tally()
        self.kept = self.graded = 0
        self._parts = select(course, settings.questions)
        self.wanted = Wanted.of(course)
        self._reuse = Reuse(course, settings, self._parts, asked)
        self._running: dict[str, Work] = {}
        self._outdated: set[str] = set()
        self._unchecked: set[str] = set()
        self._lost: list[str] = []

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
                f"{some(sorted(self._outdated))}. Run without -q to grade them again."
            )
        if self._unchecked:
            yield (
                f"Kept from an earlier version of the grader: {some(sorted(self._unchecked))}. It "
                "cannot be told whether a student's files have changed since. If any have, run "
                "without -q."
            )
        yield from self._lost

    def _settled(self, student: Student) -> bool:
        if not student.handin.entries:
            self._ungraded(student, "missing", "Nothing was handed in.")
        elif self.store.result_path(student.handin.id).exists():
            sources = self._sources(student)
            if sources and not self._left(work := self._work(student, sources)):
                self.kept += 1
                self._complete(work, None, [])
        return student.handin.id in self.rows

    def _tasks(self, students: Sequence[Student]) -> Iterator[Task]:
        for student in students:
            if sources := self._sources(student):
                work = self._running[student.handin.id] = self._work(student, sources)
                yield Task(student.handin.id, sources.files, self._left(work))

    def _work(self, student: Student, sources: Sources) -> Work:
        files = digest(sources.files)
        kept = self._reuse.kept(self.store.stored(student.handin.id, self.course.kinds), files)
        return Work(student, files, sources.notes, kept)

    def _left(self, work: Work) -> tuple[str, ...]:
        return tuple(id for id in self._reuse.fingerprints if id not in work.kept)

    def _sources(self, student: Student) -> Sources | None:
        """The files, or else None with the student's row made."""
        try:
            return collect(student.handin.entries, self.wanted)
        except Unusable as fault:
            self._ungraded(student, fault.cause, str(fault))
        except Exception as error:
            self._ungraded(student, "regrade", f"{REGRADE} {error!r}")
        return None

    def _finish(self, id: str, outcome: bytes | Failed) -> None:
        work = self._running.pop(id)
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
        self.store.save(work.student.handin.id, to_json(result), stamp)
        for id, kept in work.kept.items():
            if kept.fingerprint != self._reuse.fingerprints[id]:
                (self._outdated if kept.fingerprint else self._unchecked).add(id)
        notes = if_failed if result.grader_failed else work.notes
        seeds = [f"To rerun {id}, use --seed {seed}." for id, seed in stamp.seeds.items()]
        self._record(work.student, stamp.status, result, notes, seeds)

    def _ungraded(self, student: Student, status: str, cause: str) -> None:
        id, earlier = student.handin.id, self.store.stored(student.handin.id, self.course.kinds)
        if earlier and earlier.stamp.status == "graded":
            self._lost.append(f"{id} had earned {earlier.result.score}, but is now {status}.")
        result = self._blank("grader_error" if status == "regrade" else "skipped", cause)
        self.store.save(id, to_json(result), Stamp(status))
        self._record(student, status, result, [cause])

    def _blank(self, status: Status, cause: str) -> Result:
        return blank(self.course.settings, self.settings.seed, self._parts, status, one_line(cause))

    def _record(
        self,
        student: Student,
        status: str,
        result: Result,
        notes: list[str],
        advice: Sequence[str] = (),
    ) -> None:
        """`advice` is for the feedback alone."""
        row = self.rows[student.handin.id] = row_for(student, status, result, notes)
        self.tally.add(status, row.score, result)
        seeded = self.settings.seed != self.course.settings.seed
        command = f"grader grade --seed {self.settings.seed}" if seeded else "grader grade"
        row = row._replace(note=" ".join([row.note, *advice]).strip())
        name = f"feedback/{file_name(student.handin.id)}"
        self.store.write(f"{name}.txt", feedback(row, result, command).encode())
        self.store.write(f"{name}.html", feedback_page(row, result, command))
