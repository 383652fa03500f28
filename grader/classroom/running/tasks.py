"""Grade one submission from bytes alone, in a process of a pool or on another machine."""

import tempfile
import threading
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.assignment import grade, open_course
from grader.classroom.digests import Files, digest
from grader.classroom.intake.staging import write_files
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import PACKAGE
from grader.grading.check import Check
from grader.grading.selection import select
from grader.publish.handout.answers import with_solutions
from grader.reports.json_file import to_json
from grader.runner.cleaner import scratch_folder

_one_at_a_time = threading.Lock()


class Settings(NamedTuple):
    """All that a result depends on, apart from the submission and the course."""

    questions: tuple[str, ...]
    seed: int
    timeout: float | None
    require_confinement: bool
    grader: str


class Task(NamedTuple):
    id: str
    files: Files
    questions: tuple[str, ...] = ()
    """Those to grade, if not all that the settings name."""

    def narrowed(self, settings: Settings) -> Settings:
        return settings._replace(questions=self.questions or settings.questions)


class Failed(NamedTuple):
    """In place of a result: the grader's fault, and never the student's."""

    reason: str


@cache
def grader_digest() -> str:
    """Of the code that decides a result. Line ends differ between checkouts."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    skipped = ("cli/", "classroom/", "publish/", "reports/", "packaged/")
    code = {name: path.read_bytes() for name, path in paths.items() if not name.startswith(skipped)}
    return digest({name: data.replace(b"\r\n", b"\n") for name, data in code.items()})


def pack(course: Course[Check]) -> dict[str, bytes]:
    """The course as one folder's files, wherever its cases, layouts and plug-ins lie."""
    return with_solutions(course, select(course))


def grade_here(course: Path, scratch: str, settings: Settings, files: Files) -> bytes:
    """The result file."""
    with _one_at_a_time:  # A plug-in must not be imported by two threads at once.
        opened = _opened(course)
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "student")
        write_files(folder, files)
        result = grade(
            folder,
            opened,
            questions=settings.questions,
            seed=settings.seed,
            timeout=settings.timeout,
            require_confinement=settings.require_confinement,
        )
    return to_json(result)


def grade_remotely(course: Files, settings: Settings, files: Files) -> bytes:
    if settings.grader != grader_digest():
        raise CourseError("A worker has another version of the grader. Install this one on each.")
    with _one_at_a_time:
        scratch = scratch_folder()
    folder = scratch / digest(course)
    if not folder.is_dir():
        draft = Path(tempfile.mkdtemp(dir=scratch))
        write_files(draft, course)
        with suppress(OSError):  # Another thread was first.
            draft.rename(folder)
    return grade_here(folder, str(scratch), settings, files)


@lru_cache(maxsize=1)
def _opened(course: Path) -> Course[Check]:
    """Once for each process: its cases keep their generated inputs and exact tables.

    Only the latest course is kept, as its plug-ins replace any others of the same name.
    """
    return open_course(course)
