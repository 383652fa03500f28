"""One running worker: its process, its two pipes and its watchdog."""

import json
import os
import tempfile
from contextlib import suppress
from typing import Any

import msgspec

from grader.runner.launch import launch, sites
from grader.runner.watchdog import Clock, Watchdog


class Hello(msgspec.Struct):
    pid: int
    protections: dict[str, bool]


class Connection:
    """Starts a worker. `greet` waits until it has confined itself."""

    def __init__(self, setup: dict[str, Any], prints: int) -> None:
        self._limits = setup["limits"]
        self.longest = self._limits["evidence_mb"] * 10**6
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self.watchdog: Watchdog | None = None
        (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
        self._requests, self._replies = open(our_out, "wb"), open(our_in, "rb")  # noqa: SIM115
        try:
            self._process = launch([their_in, their_out, prints], setup["adapter"], self.scratch)
        finally:
            os.close(their_in)
            os.close(their_out)
        # A path need not be UTF-8, and msgspec refuses the escapes that stand for its bytes.
        self.send(msgspec.Raw(json.dumps({**setup, "scratch": self.scratch, "sites": sites()})))

    def greet(self, clock: Clock) -> dict[str, bool] | None:
        """The protections that hold, or None if it did not start.

        No line of the submission has run yet, so this reply is ours, and so is a failure.
        """
        if not (line := self.receive()):
            return None
        hello, limits = msgspec.json.decode(line, type=Hello), self._limits
        may_fork = limits["processes"] > 1 or not hello.protections["seccomp"]
        self.watchdog = Watchdog(
            hello.pid,
            self.scratch,
            clock,
            memory=limits["memory_mb"] * 2**20,
            processes=limits["processes"] if may_fork else 0,
            disk=limits["file_mb"] * 2**20,
        )
        self.watchdog.start()
        return hello.protections

    def send(self, message: object) -> None:
        # The watchdog's kill is what unblocks this, and `receive`.
        with suppress(OSError):
            self._requests.write(msgspec.json.encode(message) + b"\n")
            self._requests.flush()

    def receive(self) -> bytes:
        return self._replies.readline(self.longest)

    def close(self) -> int | None:
        """End the worker, and return its exit status."""
        if self.watchdog:
            self.watchdog.stop()
        status = self._process.end()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        return status
