"""Run jobs side by side, in processes that do not outlive the grader."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def side_by_side(function: Callable[[T], R], jobs: Iterable[T], width: int) -> Iterator[R]:
    """Yield each job's result as it finishes. Jobs are drawn only as there is room for them."""
    if width <= 1:
        yield from map(function, jobs)
        return
    import multiprocessing
    from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait

    jobs, others = iter(jobs), set(multiprocessing.active_children())
    with ProcessPoolExecutor(width, initializer=follow_parent) as pool:
        try:
            running = {pool.submit(function, job) for job in islice(jobs, 2 * width)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                running |= {pool.submit(function, job) for job in islice(jobs, len(done))}
                yield from (future.result() for future in done)
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise


def follow_parent() -> None:
    import multiprocessing

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
