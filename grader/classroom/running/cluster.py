"""Run tasks on dask.distributed. Each carries its files and the course, so no disk is shared."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from grader.classroom.digests import Files
from grader.classroom.running.local import Outcomes
from grader.classroom.running.tasks import Failed, Settings, Task, grade_remotely
from grader.course.errors import CourseError
from grader.runner.session import Unconfined


def run_on_cluster(
    address: str,
    course: Files,
    tell: Callable[[str], None],
    settings: Settings,
    tasks: Iterator[Task],
) -> Outcomes:
    distributed = _distributed()
    try:
        # A client that fails on a malformed address takes a minute to close.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        fix = "Start `dask scheduler`, and give the address that it prints."
        raise CourseError(f"No scheduler answers at {address} ({error}). {fix}") from None
    with client:
        running, ids = distributed.as_completed(loop=client.loop), dict[str, str]()

        def top_up() -> None:
            # Enough to keep every worker busy, and not the whole class in memory.
            room = 2 * max(sum(client.nthreads().values()), 1) - len(ids)
            for task in islice(tasks, max(room, 0)):
                work = _Work(course, task.narrowed(settings), task.files)
                future = client.submit(work, pure=False, retries=2)
                ids[future.key] = task.id
                running.add(future)

        try:
            if not client.nthreads():
                tell(f"Waiting for a worker. Start one with `dask worker {address}`.")
            top_up()
            for future in running:
                yield ids.pop(future.key), _outcome(future)
                future.release()
                top_up()
        except (CancelledError, OSError, RuntimeError) as error:
            fix = "Run the same command again to go on."
            raise CourseError(f"The scheduler was lost ({error!r}). {fix}") from None


class _Work:
    """Opaque to dask, which looks inside plain arguments for its own keys and tasks."""

    def __init__(self, course: Files, settings: Settings, files: Files) -> None:
        self.course, self.settings, self.files = course, settings, files

    def __call__(self) -> bytes:
        return grade_remotely(self.course, self.settings, self.files)

    def __repr__(self) -> str:
        return "grade"


def _outcome(future: Any) -> bytes | Failed:
    try:
        return bytes(future.result())
    except (CourseError, Unconfined, CancelledError):
        raise
    except Exception as error:
        return Failed(repr(error))


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        message = "--scheduler needs dask. Install the grader's extra: pip install '.[cluster]'"
        raise CourseError(message) from None
    logging.disable(logging.ERROR)  # It logs tracebacks of what is reported here in a line.
    return distributed
