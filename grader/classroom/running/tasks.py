"""Grade one submission from bytes alone, in a process of a pool or on another machine."""

import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.assignment import grade, job_for, open_course
from grader.classroom.digests import Files, digest
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import PACKAGE
from grader.files import write_files
from grader.grading.check import Check
from grader.grading.selection import select
from grader.grading.shared_answers import take_answers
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
            for question in task.answers.keys() - opened.answered:
                (part,) = select(opened.course, [question])
                take_answers(job_for(folder, opened.course), part, task.answers[question])
                opened.answered.add(question)
        result = grade(
            folder,
            opened.course,
            questions=task.questions,
            seed=settings.seed,
            timeout=settings.timeout,
            require_confinement=settings.require_confinement,
            counts=True,
        )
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


class _Opened(NamedTuple):
    course: Course[Check]
    answered: set[str]
    """The questions whose answers this process has taken."""


@lru_cache(maxsize=1)
def _opened(course: Path, seed: int) -> _Opened:
    """A process opens the course once, as its cases keep the inputs and answers of one seed.

    Only the latest course is kept, as its plug-ins replace any others of the same name.
    """
    return _Opened(open_course(course), set())
