"""Grade one submission from bytes alone, in a process of a pool or on another machine."""

import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.assignment import job_for, open_course, with_submission
from grader.classroom.digests import Files, digest
from grader.course.errors import CourseError
from grader.course.packaged import PACKAGE
from grader.files import write_files
from grader.grading.job import Job
from grader.grading.parts import Part
from grader.grading.selection import select
from grader.grading.shared_answers import take_answers
from grader.grading.submissions import grade_parts
from grader.replay import add_replays
from grader.reports.json_file import to_json
from grader.runner.cleaner import scratch_folder

_one_at_a_time = threading.Lock()


class Settings(NamedTuple):
    """All that a result depends on, apart from the submission and the course."""

    seed: int
    timeout: float | None
    require_confinement: bool
    grader: str


class Task(NamedTuple):
    """One submission to grade."""

    id: str
    files: Files
    questions: tuple[str, ...] = ()
    """Those to grade, or none for the whole course."""
    answers: Mapping[str, bytes] = {}
    """The solutions' answers, for each of those questions that needs them."""


class Failed(NamedTuple):
    """In place of a result: the grader's fault, and never the student's."""

    reason: str


Outcomes = Generator[tuple[str, bytes | Failed], None, None]
"""The id of each task with its result file, as the tasks end."""
Runner = Callable[[Settings, Iterator[Task]], Outcomes]


@cache
def grader_digest() -> str:
    """The digest of the code that decides a result, and of the version of Python."""
    code = {"python": str(sys.version_info[:2]).encode()}
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE).as_posix()
        if not name.startswith(("cli/", "classroom/", "publish/", "reports/", "packaged/")):
            code[name] = path.read_bytes().replace(b"\r\n", b"\n")  # Checkouts differ in this.
    return digest(code)


def grade_here(course: Path, scratch: str, settings: Settings, task: Task) -> bytes:
    """Grade the task, and return its result file."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "student")
        write_files(folder, task.files)
        with _one_at_a_time:  # A plug-in must not be imported by two threads at once.
            opened = _opened(course, settings.seed)
            job, parts = opened.work_for(task, folder)
        job = job._replace(
            timeout=settings.timeout, require_confinement=settings.require_confinement, counts=True
        )
        result = grade_parts(job, parts)
        add_replays(result, folder, opened.course)
    return to_json(result)


def grade_remotely(course: Files, settings: Settings, task: Task) -> bytes:
    """As `grade_here`, on a machine that has no copy of the course."""
    if settings.grader != grader_digest():
        raise CourseError(
            "A worker has another version of the grader or of Python. Install the same on each."
        )
    with _one_at_a_time:
        scratch = scratch_folder()
    folder = scratch / digest(course)
    if not folder.is_dir():
        draft = Path(tempfile.mkdtemp(dir=scratch))
        write_files(draft, course)
        with suppress(OSError):  # Another thread was first.
            draft.rename(folder)
    return grade_here(folder, str(scratch), settings, task)


class _OpenCourse:
    """A course in a process that grades many submissions, with what they all have in common."""

    def __init__(self, path: Path, seed: int) -> None:
        self.course = open_course(path)
        self._seed = seed
        self._job: Job | None = None
        self._parts: dict[tuple[str, ...], list[Part]] = {}
        self._answered: set[str] = set()

    def work_for(self, task: Task, folder: Path) -> tuple[Job, list[Part]]:
        """`folder` holds the task's files."""
        self._job = self._job or job_for(folder, self.course, self._seed)
        job = with_submission(self._job, folder, self.course)
        if task.questions not in self._parts:
            self._parts[task.questions] = select(self.course, task.questions)
        for question in task.answers.keys() - self._answered:
            (part,) = select(self.course, [question])
            take_answers(job, part, task.answers[question])
            self._answered.add(question)
        return job, self._parts[task.questions]


@lru_cache(maxsize=1)
def _opened(course: Path, seed: int) -> _OpenCourse:
    """A process opens the course once, as its cases keep the inputs and answers of one seed.

    Only the latest course is kept, as its plug-ins replace any others of the same name.
    """
    return _OpenCourse(course, seed)
