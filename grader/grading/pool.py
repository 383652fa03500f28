"""Run jobs side by side, in processes that do not outlive the grader."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:  # It is slow to import, and one question needs no pool.
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")
Errors = tuple[type[BaseException], ...]

TRIES = 3


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def side_by_side(function: Callable[[T], R], jobs: Iterable[T], width: int) -> Iterator[R]:
    """Yield each job's result as it finishes. Any error ends all the jobs.

    The processes share a pool, which starts fast where the system forks them.
    """
    if width <= 1:
        yield from map(function, jobs)
        return
    pool = _pool(width)
    with closing(_run(function, iter(jobs), 2 * width, lambda: pool, (BaseException,))) as done:
        yield from (future.result() for _, future in done)


def isolated(
    function: Callable[[T], R], jobs: Iterable[T], width: int, fatal: Errors
) -> Generator[tuple[T, Future[R]], None, None]:
    """Yield each job with its outcome. Only a `fatal` error ends the other jobs.

    Each process is a pool of its own, so that its death costs no other its work. None is forked,
    so none holds a copy of what the other jobs were given.
    """
    return _run(function, iter(jobs), width, lambda: _pool(1, "spawn"), fatal)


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


def _pool(width: int, start_method: str | None = None) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(width, get_context(start_method), follow_parent)


def follow_parent() -> None:
    import multiprocessing

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
