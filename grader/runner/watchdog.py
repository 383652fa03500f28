"""Measure a worker from outside, and kill it when it passes a limit."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from grader.runner.clock import GRACE, Clock
from grader.runner.faults import MAX_THREADS
from grader.runner.worker import STACK_WANTED

if TYPE_CHECKING:
    import psutil

TICK = 0.1
FIRST_TICK = 0.2


class Watchdog(threading.Thread):
    """After a kill, `verdict` names the limit. `processes` is 0 for a worker that cannot fork."""

    def __init__(
        self,
        pid: int,
        scratch: str,
        clock: Clock,
        memory: int,
        processes: int,
        disk: int,
        files: int,
    ) -> None:
        super().__init__(daemon=True)
        self.clock = clock
        self.verdict: str | None = None
        self._pid = pid
        self._scratch = scratch
        self._memory = memory
        self._processes = processes
        self._disk = disk
        self._files = files
        self._cpu = 0.0
        self._done = threading.Event()

    def forgive_start_up(self) -> None:
        """The CPU time that a new interpreter has used so far is not the submission's."""
        import psutil

        with suppress(psutil.Error):
            self._cpu = sum(psutil.Process(self._pid).cpu_times()[:4])

    def stop(self) -> None:
        self._done.set()
        self.join()

    def run(self) -> None:
        # A quick question ends before the first tick, and never pays for this import.
        if self._done.wait(TICK if "psutil" in sys.modules else FIRST_TICK):
            return
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self._pid)
            while not self._done.is_set():
                family = self._family(process)
                if verdict := self._measure(family):
                    if verdict != "ended":
                        self.verdict = verdict
                    self._kill(family)
                    return
                self._done.wait(TICK)

    def _family(self, process: "psutil.Process") -> "list[psutil.Process]":
        if not self._processes:  # It cannot fork.
            return [process]
        parent = process.parent()
        root = process
        if parent and hasattr(os, "fork") and parent.pid != 1:
            root = parent  # The template adopts the orphans.
        return [process, *(child for child in root.children(recursive=True) if child != process)]

    def _measure(self, family: "list[psutil.Process]") -> str | None:
        import psutil

        cpu = 0.0
        memory = 0
        threads = 0
        running = False
        for member in family:
            with suppress(psutil.Error), member.oneshot():
                cpu += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                threads += member.num_threads()
                running |= sys.platform == "linux" and _is_runnable(member.pid)
        clock = self.clock
        spent = max(cpu - self._cpu, 0)
        self._cpu = cpu
        clock.cpu += spent
        # Only Linux tells a process that waits for a processor from one that sleeps.
        if sys.platform != "linux":
            running = spent > 0
        if clock.waiting and not running:
            clock.asleep += TICK
        excesses = {
            # Its children could keep the channel open for ever.
            "ended": len(family) > 1 and family[0].status() == psutil.STATUS_ZOMBIE,
            "time": clock.is_far_over,
            "asleep": clock.asleep > clock.sleep_limit + GRACE,
            "memory": memory > self._memory,
            "processes": len(family) > (self._processes or 1) or threads > MAX_THREADS,
            "disk": self._scratch_is_full(),
        }
        return next((name for name, exceeded in excesses.items() if exceeded), None)

    def _scratch_is_full(self) -> bool:
        folders = [self._scratch]
        entries = 0
        size = 0
        while folders and entries <= self._files:
            with suppress(OSError), os.scandir(folders.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        return entries > self._files or size > self._disk

    def _kill(self, family: "list[psutil.Process]") -> None:
        import psutil

        if sys.platform != "win32":
            # faulthandler answers with the stack, even from inside a long C call.
            family[0].send_signal(signal.SIGUSR1)
            time.sleep(TICK / 2)
        else:
            with suppress(OSError):
                open(os.path.join(self._scratch, STACK_WANTED), "wb").close()
            self._done.wait(GRACE)
        for member in family:
            with suppress(psutil.Error):
                member.kill()


def _is_runnable(pid: int) -> bool:
    """Whether any of its threads has a processor or waits for one. Only for Linux."""
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            with suppress(OSError), open(f"/proc/{pid}/task/{thread}/stat", "rb") as stat:
                if stat.read().rpartition(b") ")[2].startswith(b"R"):
                    return True
    return False
