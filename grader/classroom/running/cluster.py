"""Run tasks on dask.distributed. Each carries its files and the course, so no disk is shared."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from grader.classroom.digests import Files
from grader.classroom.running.tasks import Failed, Outcomes, Runner, Settings, Task, grade_remotely
from grader.course.errors import CourseError
from grader.runner.session import Unconfined

ENCRYPTED = ("tls://", "wss://")
NAME_CERTIFICATES = (
    "Name this machine's certificates under distributed.comm.tls in dask's settings."
)


@contextmanager
def cluster(
    address: str, tls: bool, course: Files, tell: Callable[[str], None]
) -> Iterator[Runner]:
    """Connect to a scheduler, and give the runner that grades there."""
    if tls and not address.startswith(ENCRYPTED):
        raise _in_clear(f"The scheduler at {address}")
    with _connect(address) as client:
        if tls:
            _check_workers(client)
        yield partial(_run, client, tls, course, tell)


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        message = "--scheduler needs dask. Install the grader's extra: pip install '.[cluster]'"
        raise CourseError(message) from None
    logging.disable(logging.ERROR)  # It logs tracebacks of what is reported here in a line.
    return distributed


def _connect(address: str) -> Any:
    distributed = _distributed()
    fix = "Start `dask scheduler`, and give the address that it prints."
    try:
        # A client that fails on a malformed address takes a minute to close.
        distributed.comm.get_address_host_port(address)
        security = None
        if address.startswith(ENCRYPTED):
            fix += f" {NAME_CERTIFICATES}"
            security = distributed.Security(require_encryption=True)
            if not (security.tls_ca_file and security.tls_client_cert):
                raise CourseError(f"This machine has no certificates for TLS. {NAME_CERTIFICATES}")
        return distributed.Client(address, security=security, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise CourseError(f"No scheduler answers at {address} ({error}). {fix}") from None


def _check_workers(client: Any) -> None:
    """A scheduler can listen both with TLS and without."""
    for worker in client.nthreads():
        if not worker.startswith(ENCRYPTED):
            raise _in_clear(f"The worker at {worker}")


def _in_clear(who: str) -> CourseError:
    return CourseError(
        f"{who} does not use TLS, so solutions, hidden cases and students' work would travel "
        "unencrypted. Start `dask scheduler` and its workers with certificates, and give its "
        "tls:// address. On a network that only you can reach, add --no-tls."
    )


def _run(
    client: Any,
    tls: bool,
    course: Files,
    tell: Callable[[str], None],
    settings: Settings,
    tasks: Iterator[Task],
) -> Outcomes:
    running = _distributed().as_completed(loop=client.loop)
    ids: dict[str, str] = {}

    def top_up() -> None:
        """Send enough to keep every worker busy, and not the whole class at once."""
        if tls:
            _check_workers(client)
        room = 2 * sum(client.nthreads().values()) - len(ids)
        for task in islice(tasks, max(room, 1 - len(ids), 0)):
            future = client.submit(_Work(course, settings, task), pure=False, retries=2)
            ids[future.key] = task.id
            running.add(future)

    try:
        if not client.nthreads():
            tell(f"Waiting for a worker. Start one with `dask worker {client.scheduler.address}`.")
            client.wait_for_workers(1)
        top_up()
        for future in running:
            yield ids.pop(future.key), _outcome(future)
            future.release()
            top_up()
    except (CancelledError, OSError, RuntimeError) as error:
        fix = "Run the same command again to go on."
        raise CourseError(f"The scheduler was lost ({error!r}). {fix}") from None


class _Work:
    """A task that is opaque to dask, which looks inside plain arguments for its own keys."""

    def __init__(self, course: Files, settings: Settings, task: Task) -> None:
        self.course = course
        self.settings = settings
        self.task = task

    def __call__(self) -> bytes:
        return grade_remotely(self.course, self.settings, self.task)

    def __repr__(self) -> str:
        return "grade"


def _outcome(future: Any) -> bytes | Failed:
    try:
        return bytes(future.result())
    except (CourseError, Unconfined, CancelledError):
        raise
    except Exception as error:
        return Failed(repr(error))
