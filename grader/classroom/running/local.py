"""Run tasks on this machine's cores."""

import gc
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.classroom.running.tasks import Failed, Settings, Task, grade_here
from grader.course.errors import CourseError
from grader.grading.pool import isolated
from grader.runner.session import Unconfined

Outcomes = Generator[tuple[str, bytes | Failed], None, None]


def run_locally(course: Path, width: int, settings: Settings, tasks: Iterator[Task]) -> Outcomes:
    with TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as scratch:
        grade = partial(_grade, course, scratch, settings)
        with closing(isolated(grade, tasks, width, fatal=(CourseError, Unconfined))) as done:
            for task, future in done:
                error = future.exception()
                yield task.id, Failed(repr(error)) if error else future.result()


def _grade(course: Path, scratch: str, settings: Settings, task: Task) -> bytes:
    result = grade_here(course, scratch, task.narrowed(settings), task.files)
    # The cases keep their tables for the next submission. The collector need not visit them again.
    gc.collect()
    gc.freeze()
    return result
