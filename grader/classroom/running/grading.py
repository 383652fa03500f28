"""Give each student a result: keep what is current, and run the rest."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from grader.assignment import job_for
from grader.classroom.digests import Files, digest
from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.sources import collect
from grader.classroom.intake.staging import Sources, python_files
from grader.classroom.intake.wanted import Wanted
from grader.classroom.roster.students import Student
from grader.classroom.running.reuse import Kept, Reuse
from grader.classroom.running.tasks import Failed, Runner, Settings, Task
from grader.classroom.store import Stamp, Store, decoded
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.shared_answers import check_new_inputs, work_out_answers
from grader.grading.submissions import blank
from grader.record import Result, Status
from grader.reports.text import one_line
from grader.runner.launch import close_idle_servers

REGRADE = "The grader failed, through no fault of the submission. Run the batch again."
Progress = Callable[[int, int], None]
"""It is told how many students are done, of all who had no current result."""


class Graded(NamedTuple):
    """One student's result, before marks by hand and the policy."""

    student: Student
    result: Result
    stamp: Stamp
    notes: Sequence[str]
    """What was wrong with the files, or which were chosen."""
    code: Files
    """The student's Python files."""
    ran: tuple[str, ...] = ()
    """The questions that this run graded."""


class _Submission(NamedTuple):
    """A student with usable files. `files` is the digest of those."""

    student: Student
    files: str
    notes: Sequence[str]


_Queue = dict[tuple[str, tuple[str, ...]], list[_Submission]]
"""Identical submissions, by the digest of their files and the questions that they lack."""


class Grading:
    """Files and results pass through one at a time. Identical submissions are run once."""

    def __init__(
        self,
        course: Course[Check],
        settings: Settings,
        parts: Sequence[Part],
        reuse: Reuse,
        store: Store,
        wanted: Wanted,
    ) -> None:
        """`parts` are the questions that the folder holds."""
        self._course = course
        self._settings = settings
        self._parts = parts
        self._store = store
        self._wanted = wanted
        self._reuse = reuse
        self._job = job_for(course.reference or course.path.parent, course, settings.seed)
        # --timeout is meant for submissions, so it may only lengthen the solution's time.
        if (settings.timeout or 0) > course.settings.limits.seconds:
            self._job = self._job._replace(timeout=settings.timeout)
        if settings.seed != course.settings.seed:
            check_new_inputs(self._job, parts)

    def results(
        self, students: Sequence[Student], runner: Runner, progress: Progress
    ) -> Generator[Graded, None, None]:
        """Yield one result for each student, as soon as it is known."""
        queue: _Queue = {}
        for student in students:
            if graded := self._without_running(student, queue):
                yield graded
        total = sum(map(len, queue.values()))
        if not total:
            return
        progress(0, total)
        with closing(self._run(queue, runner)) as results:
            for done, graded in enumerate(results, 1):
                yield graded
                progress(done, total)

    def _without_running(self, student: Student, queue: _Queue) -> Graded | None:
        """The student's result, or else None, with their submission added to the queue."""
        if not student.handin.entries:
            return self._ungraded(student, "missing", "Nothing was handed in.")
        if not self._reuse.fingerprints:  # Every question is marked by hand.
            return self._joined(_Submission(student, "", []), {}, None, {})
        try:
            sources = self._sources(student)
        except Unusable as fault:
            return self._ungraded(student.doubting(fault.doubts), fault.cause, str(fault))
        student = student.doubting(sources.doubts)
        submission = _Submission(student, digest(sources.files), sources.notes)
        kept = self._kept(submission)
        lacking = tuple(id for id in self._reuse.fingerprints if id not in kept)
        if not lacking:
            return self._joined(submission, kept, None, python_files(sources.files))
        queue.setdefault((submission.files, lacking), []).append(submission)
        return None

    def _run(self, queue: _Queue, runner: Runner) -> Generator[Graded, None, None]:
        waiting = {alike[0].student.handin.id: alike for alike in queue.values()}
        code: dict[str, Files] = {}
        failure = Failed("Its files changed, or could not be read, while the batch ran.")
        try:
            with closing(runner(self._settings, self._tasks(queue, code))) as outcomes:
                for id, outcome in outcomes:
                    yield from self._share(waiting.pop(id), outcome, code.pop(id))
        except OSError as error:  # For example, the temporary disk is full.
            failure = Failed(repr(error))
        for alike in waiting.values():
            yield from self._share(alike, failure, {})

    def _tasks(self, queue: _Queue, code: dict[str, Files]) -> Iterator[Task]:
        """The files are read again, so that only those that are running are in memory."""
        answers = self._answers({id for _, questions in queue for id in questions})
        close_idle_servers()  # This process runs no solution again.
        for (files, questions), alike in queue.items():
            for submission in alike:
                sources = None
                with suppress(Unusable):
                    sources = self._sources(submission.student)
                if sources and digest(sources.files) == files:
                    id = alike[0].student.handin.id
                    code[id] = python_files(sources.files)
                    needed = {id: answers[id] for id in questions if answers[id]}
                    yield Task(id, sources.files, questions, needed)
                    break

    def _answers(self, questions: Collection[str]) -> dict[str, bytes]:
        parts = [part for part in self._parts if part.question.id in questions]
        return {part.question.id: work_out_answers(self._job, part) for part in parts}

    def _share(
        self, alike: Sequence[_Submission], outcome: bytes | Failed, code: Files
    ) -> Iterator[Graded]:
        for submission in alike:
            if isinstance(outcome, Failed):
                notes = [f"{REGRADE} {outcome.reason[:300]}"]
                new = self._blank("grader_error", notes[0])
            else:
                notes = [REGRADE]
                new = decoded(outcome, self._course.kinds)
            if new.grader_failed:
                submission = submission._replace(notes=notes)
            yield self._joined(submission, self._kept(submission), new, code)

    def _sources(self, student: Student) -> Sources:
        try:
            return collect(student.handin.entries, self._wanted)
        except Unusable:
            raise
        except Exception as error:
            raise Unusable("regrade", f"{REGRADE} {error!r}") from None

    def _kept(self, submission: _Submission) -> dict[str, Kept]:
        """What can be kept of the student's own stored result, or else of a partner's."""
        student = submission.student
        for id in dict.fromkeys([student.handin.id, *student.group]):
            stored = self._store.stored(id, self._course.kinds)
            if not stored:
                continue
            if id != student.handin.id and stored.stamp.fingerprint != submission.files:
                continue
            if kept := self._reuse.kept(stored, submission.files):
                return kept
        return {}

    def _joined(
        self, submission: _Submission, kept: dict[str, Kept], new: Result | None, code: Files
    ) -> Graded:
        result, stamp = self._reuse.joined(kept, new, submission.files)
        ran: tuple[str, ...] = ()
        if new:
            ran = tuple(question.id for question in new.questions if not question.manual)
        return Graded(submission.student, result, stamp, submission.notes, code, ran)

    def _ungraded(self, student: Student, status: str, cause: str) -> Graded:
        of_cases: Status = "skipped"
        if status == "regrade":
            of_cases = "grader_error"
        return Graded(student, self._blank(of_cases, cause), Stamp(status), [cause], {})

    def _blank(self, status: Status, cause: str) -> Result:
        seed = self._settings.seed
        return blank(self._course.settings, seed, self._parts, status, one_line(cause))
