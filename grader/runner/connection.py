"""A submission's processes, as the grader sees them: a template, and one worker at a time."""

import json
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress

import msgspec

from grader.runner.cleaner import scratch_folder
from grader.runner.clock import Clock
from grader.runner.faults import MAX_FILES
from grader.runner.launch import Process, Spawned, fork
from grader.runner.libraries import sites
from grader.runner.session import Setup
from grader.runner.watchdog import Watchdog


class Hello(msgspec.Struct):
    pid: int
    protections: dict[str, bool]
    copied_entries: int
    copied_bytes: int


class Template:
    """Starts workers. Where there is no fork, it starts only one, as a new interpreter."""

    def __init__(self, setup: Setup, prints: int) -> None:
        self.limits = setup.limits
        self.forks = hasattr(os, "fork")
        self.used = False
        self.closed = False
        self._prints = prints
        self._process: Process | None = None
        # If the grader is killed, its fork server cleans up. Without one, another process must.
        within = None if self.forks else scratch_folder()
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="grader-", dir=within))
        self.setup = _as_json(setup, self.scratch)
        if self.forks:
            self._control, theirs = socket.socketpair()
            self._replies = self._control.makefile("rb")
            with theirs:
                files = [theirs.fileno(), prints, prints]
                self._process = fork(
                    files, [setup.adapter, *setup.preloaded], dict(setup.workers), self.scratch
                )
            with suppress(OSError):
                self._control.sendall(self.setup + b"\n")

    def start_worker(self, requests: int, replies: int) -> None:
        """If that fails, the worker sends no greeting."""
        if not self.forks:
            self._process = Spawned([requests, replies, self._prints], self.scratch)
            return
        with suppress(OSError):
            if self.used or self._replies.readline():
                socket.send_fds(self._control, [b"."], [requests, replies])
        self.used = True

    def end_worker(self) -> int | None:
        """Return its exit status. The template closes too, unless it is as good as new."""
        if not self.forks:
            return self.close()
        try:
            self._control.sendall(b".")
            status, as_new = map(int, self._replies.readline().split())
        except (OSError, ValueError):  # An unconfined submission can kill its template.
            self.close()
            return None
        if not as_new:
            self.close()
        return status

    def close(self) -> int | None:
        process = self._process
        self._process = None
        self.closed = True
        status = process.end() if process else None
        if self.forks:
            self._replies.close()
            self._control.close()
        return status


def _as_json(setup: Setup, scratch: str) -> bytes:
    data = {
        "folder": str(setup.folder),
        "limits": setup.limits,
        "adapter": setup.adapter,
        "names": dict(setup.names),
        "workers": dict(setup.workers),
        "private": list(setup.private),
        "libraries": list(setup.libraries),
        "preloaded": list(setup.preloaded),
        "scratch": scratch,
        "sites": sites(),
    }
    # A path need not be UTF-8, and msgspec refuses the escapes that stand for its bytes.
    return json.dumps(data).encode()


class Connection:
    """Starts a worker. `greet` waits until it has confined itself."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self._limits = template.limits
        self.longest = self._limits["evidence_mb"] * 10**6
        self.watchdog: Watchdog | None = None
        self._closing = ExitStack()
        their_in, our_out = os.pipe()
        our_in, their_out = os.pipe()
        self._requests = open(our_out, "wb")  # noqa: SIM115
        self._replies = open(our_in, "rb")  # noqa: SIM115
        try:
            template.start_worker(their_in, their_out)
        finally:
            os.close(their_in)
            os.close(their_out)
        self._read_line: Callable[[int], bytes] = self._replies.readline
        if not template.forks:
            self._read_line = _interruptible(self._read_line, self._closing)
            self.send(msgspec.Raw(template.setup))

    def greet(self, clock: Clock) -> dict[str, bool] | None:
        """The protections that hold, or None if it did not start.

        The pipe is new and no line of the submission has run yet, so this reply is ours.
        """
        if not (line := self.receive()):
            return None
        hello = msgspec.json.decode(line, type=Hello)
        limits = self._limits
        if sys.platform == "win32":
            from grader.runner.windows import JobObject
            from grader.runner.worker.confine import STACK_BYTES

            # Windows counts the whole stack, however little of it is used.
            memory = limits["memory_mb"] * 2**20 + STACK_BYTES
            self._closing.callback(JobObject(hello.pid, memory, limits["processes"]).close)
        is_held = hello.protections["seccomp"] or sys.platform == "win32"
        may_fork = limits["processes"] > 1 or not is_held
        self.watchdog = Watchdog(
            hello.pid,
            self._template.scratch,
            clock,
            memory=limits["memory_mb"] * 2**20,
            processes=limits["processes"] if may_fork else 0,
            disk=limits["file_mb"] * 2**20 + hello.copied_bytes,
            files=MAX_FILES + hello.copied_entries,
        )
        if not self._template.forks:
            self.watchdog.forgive_start_up()
        self.watchdog.start()
        return hello.protections

    def send(self, message: object) -> None:
        # The watchdog's kill is what unblocks this, and `receive`.
        with suppress(OSError):
            self._requests.write(msgspec.json.encode(message) + b"\n")
            self._requests.flush()

    def receive(self) -> bytes:
        return self._read_line(self.longest)

    def close(self) -> int | None:
        """End the worker, and return its exit status."""
        if self.watchdog:
            self.watchdog.stop()
        status = self._template.end_worker()
        self._closing.close()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        return status


def _interruptible(read: Callable[[int], bytes], closing: ExitStack) -> Callable[[int], bytes]:
    """On Windows, Ctrl+C ends neither a read from a pipe nor a wait that has no time limit."""
    from concurrent.futures import ThreadPoolExecutor, wait

    thread = closing.enter_context(ThreadPoolExecutor(1))

    def read_in_thread(size: int) -> bytes:
        reading = thread.submit(read, size)
        while not wait([reading], timeout=0.1).done:
            pass
        return reading.result()

    return read_in_thread
