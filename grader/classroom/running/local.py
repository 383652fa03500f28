"""Run tasks on this machine's cores."""

import gc
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.assignment import job_for
from grader.classroom.running.tasks import Failed, Outcomes, Settings, Task, grade_here
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.pool import isolated
from grader.runner.session import Unconfined
from grader.runner.workers import require_confinement


def check_confinement(course: Course[Check]) -> None:
    """Raise `Unconfined` if this machine cannot confine a submission."""
    # If no worker starts at all, each task says so, and none runs unconfined.
    with suppress(OSError), TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        job = job_for(empty, course)._replace(kinds=frozenset())
        require_confinement(job.setup(Path(empty)))


def run_locally(course: Path, width: int, settings: Settings, tasks: Iterator[Task]) -> Outcomes:
    with TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as scratch:
        grade = partial(_grade, course, scratch, settings)
        with closing(isolated(grade, tasks, width, fatal=(CourseError, Unconfined))) as done:
            for task, future in done:
                if error := future.exception():
                    yield task.id, Failed(repr(error))
                else:
                    yield task.id, future.result()


def _grade(course: Path, scratch: str, settings: Settings, task: Task) -> bytes:
    result = grade_here(course, scratch, settings, task)
    # The cases keep their tables for the next submission. The collector need not visit them again.
    gc.collect()
    gc.freeze()
    return result
