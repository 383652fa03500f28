"""Run tasks on this machine's cores."""

import multiprocessing
import tempfile
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from pathlib import Path

from grader.classroom.tasks import Failed, Settings, Task, grade_here
from grader.course.errors import CourseError
from grader.grading.pool import follow_parent
from grader.runner.session import Unconfined

TRIES = 3
Outcomes = Generator[tuple[str, bytes | Failed], None, None]


def run_locally(course: Path, width: int, settings: Settings, tasks: Iterator[Task]) -> Outcomes:
    """Each process is a pool of its own, so that its death costs no other its work."""
    running: dict[Future[bytes], tuple[ProcessPoolExecutor, Task, int]] = {}
    others = set(multiprocessing.active_children())
    scratch = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)

    def start(pool: ProcessPoolExecutor, task: Task, tries: int) -> None:
        try:
            future = pool.submit(
                grade_here, course, scratch.name, task.narrowed(settings), task.files
            )
        except (RuntimeError, OSError) as error:  # Its process died while it was idle.
            future = Future()
            future.set_exception(error)
        running[future] = pool, task, tries

    try:
        for task in islice(tasks, width):
            start(_pool(), task, 1)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                pool, task, tries = running.pop(future)
                if isinstance(error := future.exception(), CourseError | Unconfined):
                    raise error
                if error:
                    pool.shutdown()
                    pool = _pool()
                if error and tries < TRIES:
                    start(pool, task, tries + 1)
                    continue
                if following := next(tasks, None):
                    start(pool, following, 1)
                else:
                    pool.shutdown()
                yield task.id, Failed(repr(error)) if error else future.result()
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
            process.join()  # Until it has ended, it may still write a student's files.
        for pool, _, _ in running.values():
            pool.shutdown()
        scratch.cleanup()


def _pool() -> ProcessPoolExecutor:
    # Not forked: this process has threads, and holds other students' work.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), follow_parent)
