"""Run jobs side by side, in processes that do not outlive the grader."""

from __future__ import annotations

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache, partial
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from grader.runner.cleaner import scratch_folder
from grader.runner.launch import ROOT, use_zygote, warm_up
from grader.signals import blocked, ignore_interrupts, interrupts_held

if TYPE_CHECKING:  # It is slow to import, and one question needs no pool.
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")
Errors = tuple[type[BaseException], ...]
SetUp = Callable[[], AbstractContextManager[Callable[[T], R]]]

TRIES = 3
_function: Callable[[], Callable[[Any], Any]]
"""In a process of a pool, this gives the function for its jobs."""


def cores() -> int:
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return os.cpu_count() or 1


def side_by_side(function: Callable[[T], R], jobs: Iterable[T], width: int) -> Iterator[R]:
    """Yield each job's result as it finishes. Any error ends all the jobs."""
    return with_set_up(partial(_as_it_is, function), jobs, width)


@contextmanager
def _as_it_is(value: T) -> Iterator[T]:
    yield value


def with_set_up(set_up: SetUp[T, R], jobs: Iterable[T], width: int) -> Iterator[R]:
    """As `side_by_side`, with the function that `set_up` gives. Each process enters it once.

    The processes share a pool, which starts fast where the system forks them.
    """
    if width <= 1:
        with set_up() as function:
            yield from map(function, jobs)
        return
    with ExitStack() as stack:
        if sys.platform == "win32":
            set_up = stack.enter_context(_in_file(set_up))
        pool = _pool(width, None, partial(_receive, set_up))
        with closing(_run(_call, iter(jobs), 2 * width, lambda: pool, (BaseException,))) as done:
            yield from (future.result() for _, future in done)


@contextmanager
def _in_file(set_up: SetUp[T, R]) -> Iterator[SetUp[T, R]]:
    """Windows starts a process through a small pipe, and waits for ever if it dies unread."""
    import pickle

    with TemporaryDirectory(dir=scratch_folder(), ignore_cleanup_errors=True) as folder:
        path = Path(folder, "set-up")
        path.write_bytes(pickle.dumps(set_up))
        yield partial(_from_file, path)


def _from_file(path: Path) -> Any:
    import pickle

    return pickle.loads(path.read_bytes())()


def _receive(set_up: SetUp[T, R]) -> None:
    """It is entered with the first job, as only a job can pass on an error."""
    global _function
    from multiprocessing.util import Finalize

    follow_parent()
    stack = ExitStack()
    Finalize(None, stack.close, exitpriority=0)  # A forked process skips `atexit`.
    _function = cache(lambda: stack.enter_context(set_up()))


def _call(job: object) -> Any:
    return _function()(job)


def isolated(
    function: Callable[[T], R], jobs: Iterable[T], width: int, fatal: Errors
) -> Generator[tuple[T, Future[R]], None, None]:
    """Yield each job with its outcome. Only a `fatal` error ends the other jobs.

    Each process is a pool of its own, so that its death costs no other its work. None is forked,
    so none holds a copy of what the other jobs were given.
    """
    _start_resource_tracker()
    _prefer_this_package()
    start = partial(_start_alone, warm_up())
    return _run(function, iter(jobs), width, lambda: _pool(1, "spawn", start), fatal)


def _prefer_this_package() -> None:
    """A new process imports along our path, where another copy of the grader may come first."""
    found = PathFinder.find_spec("grader")
    if (
        found
        and found.origin
        and not Path(found.origin).resolve().is_relative_to(Path(ROOT, "grader"))
    ):
        sys.path.insert(0, ROOT)


def _start_alone(zygote: socket.socket | None) -> None:
    use_zygote(zygote)
    follow_parent()


def _start_resource_tracker() -> None:
    """It inherits the blocked signal. If a closed terminal killed it, tracebacks would follow."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        with blocked(signal.SIGHUP):
            resource_tracker.ensure_running()


def _run(
    function: Callable[[T], R],
    jobs: Iterator[T],
    room: int,
    get_pool: Callable[[], Executor],
    fatal: Errors,
) -> Generator[tuple[T, Future[R]], None, None]:
    """Jobs are drawn only as there is room for them. One that fails is tried in a new pool."""
    from concurrent.futures import FIRST_COMPLETED, Future, wait
    from multiprocessing import active_children

    running: dict[Future[R], tuple[Executor, T, int]] = {}
    others = set(active_children())

    def start(pool: Executor, job: T, tries: int) -> None:
        try:
            with interrupts_held():  # It may start a process.
                future = pool.submit(function, job)
        except (RuntimeError, OSError) as error:  # Its process died between two jobs.
            future = Future()
            future.set_exception(error)
        running[future] = pool, job, tries

    try:
        for job in islice(jobs, room):
            start(get_pool(), job, 1)
        while running:
            # On Windows, Ctrl+C does not end a wait that has no time limit.
            for future in wait(running, timeout=0.1, return_when=FIRST_COMPLETED).done:
                if isinstance(error := future.exception(), fatal):
                    raise error
                pool, job, tries = running.pop(future)
                if error:
                    pool.shutdown()
                    pool = get_pool()
                if error and tries < TRIES:
                    start(pool, job, tries + 1)
                    continue
                for following in islice(jobs, 1):
                    start(pool, following, 1)
                if all(pool is not busy for busy, _, _ in running.values()):
                    pool.shutdown()
                yield job, future
    finally:
        for process in set(active_children()) - others:
            process.kill()
            process.join()  # Until it has ended, it may still write a student's files.
        for pool, _, _ in running.values():
            pool.shutdown()


def _pool(width: int, start_method: str | None, start: Callable[[], None]) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(width, get_context(start_method), start)


def follow_parent() -> None:
    import multiprocessing

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    ignore_interrupts()
    threading.Thread(target=follow, daemon=True).start()
