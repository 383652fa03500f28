"""Grade what is missing or changed, and turn every student's result into a row and feedback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import msgspec

from grader.checks.base import Check
from grader.classroom.archives import Unusable
from grader.classroom.gradebook import Row, Student, feedback, feedback_page, row_for
from grader.classroom.local import Outcomes
from grader.classroom.sources import collect
from grader.classroom.staging import Sources, Wanted
from grader.classroom.store import Stamp, Store, decoded, file_name
from grader.classroom.tasks import Failed, Settings, Task, digest, pack
from grader.course.load import Course
from grader.cs188.pointer import POINTER
from grader.grading.selection import select
from grader.grading.submissions import blank
from grader.record import Result, Status
from grader.reports.json_file import to_json
from grader.reports.summary import Tally
from grader.reports.text import one_line

Runner = Callable[[Settings, Iterator[Task]], Outcomes]
REGRADE = "The grader failed, through no fault of the submission. Run the batch again."


class Batch:
    """Only rows and counts stay in memory. Files and results pass through one at a time."""

    def __init__(self, course: Course[Check], settings: Settings, store: Store) -> None:
        self.course, self.settings, self.store = course, settings, store
        self.rows: dict[str, Row] = {}
        self.tally = Tally()
        self.kept = self.graded = 0
        self._parts = select(course, settings.questions)
        self._wanted = Wanted.by(course.path, course.settings.interface)
        # The loaded cases hold their layouts, wherever those came from.
        cases = [item.case for part in self._parts for item in part.items]
        loaded = msgspec.json.encode([settings, cases], enc_hook=str, order="deterministic")
        self._basis = digest({**pack(course), "": loaded})
        self._running: dict[str, tuple[Student, str, list[str]]] = {}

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

    def _settled(self, student: Student) -> bool:
        if not student.handin.entries:
            self._ungraded(student, "missing", "Nothing was handed in.")
        elif self.store.result_path(student.handin.id).exists():
            sources = self._sources(student)
            result = sources and self.store.load(student.handin.id, self._fingerprint(sources))
            if sources and result:
                self.kept += 1
                self._record(student, "graded", result, sources.notes)
        return student.handin.id in self.rows

    def _tasks(self, students: Sequence[Student]) -> Iterator[Task]:
        for student in students:
            if sources := self._sources(student):
                id = student.handin.id
                self._running[id] = student, self._fingerprint(sources), sources.notes
                yield Task(id, sources.files)

    def _sources(self, student: Student) -> Sources | None:
        """The files, or else None with the student's row made."""
        try:
            return collect(student.handin.entries, self._wanted)
        except Unusable as fault:
            self._ungraded(student, fault.cause, str(fault))
        except Exception as error:
            self._ungraded(student, "regrade", f"{REGRADE} {error!r}")
        return None

    def _fingerprint(self, sources: Sources) -> str:
        return digest({**sources.files, "": self._basis.encode()})

    def _finish(self, id: str, outcome: bytes | Failed) -> None:
        student, fingerprint, notes = self._running.pop(id)
        if isinstance(outcome, Failed):
            self._ungraded(student, "regrade", f"{REGRADE} {outcome.reason[:300]}")
            return
        result = decoded(outcome)
        if result.grader_failed:
            self.store.save(id, outcome, Stamp("regrade"))
            self._record(student, "regrade", result, [REGRADE])
        else:
            self.graded += 1
            self.store.save(id, outcome, Stamp("graded", fingerprint))
            self._record(student, "graded", result, notes)

    def _ungraded(self, student: Student, status: str, cause: str) -> None:
        kind: Status = "grader_error" if status == "regrade" else "skipped"
        result = blank(self.course.settings, self.settings.seed, self._parts, kind, one_line(cause))
        self.store.save(student.handin.id, to_json(result), Stamp(status))
        self._record(student, status, result, [cause])

    def _record(self, student: Student, status: str, result: Result, notes: list[str]) -> None:
        notes = notes + [POINTER] * any(POINTER in case.message for case in result.cases)
        row = self.rows[student.handin.id] = row_for(student, status, result, notes)
        self.tally.add(status, row.score, result)
        seeded = self.settings.seed != self.course.settings.seed
        command = "grader grade" + f" --seed {self.settings.seed}" * seeded
        name = f"feedback/{file_name(student.handin.id)}"
        self.store.write(f"{name}.txt", feedback(row, result, command).encode())
        self.store.write(f"{name}.html", feedback_page(row, result, command))
