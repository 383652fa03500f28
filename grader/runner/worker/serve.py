"""The worker's conversation: one line of JSON in, one line out.

Requests and replies have pipes of their own. Standard error is the file for the prints.
"""

import codecs
import faulthandler
import gc
import importlib
import json
import os
import signal
import site
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from time import monotonic
from traceback import format_exc
from types import FrameType
from typing import Any, NamedTuple, NoReturn

import msgspec
import timeout_decorator

import grader
from grader.runner.worker import conversation, faults, randomness
from grader.runner.worker.confine import confine, confine_worker
from grader.runner.worker.leftovers import Leftovers
from grader.runner.worker.libraries import import_libraries
from grader.runner.worker.request import Order, Request, encode
from grader.runner.worker.scratch import Scratch
from grader.runner.worker.stopwatch import STOPWATCH
from grader.runner.worker.streams import Streams
from grader.runner.worker.submission import Submission
from grader.runner.worker.topics import load_workers

HAS_TIMERS = hasattr(signal, "setitimer")
USER_FOLDERS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
ORDERS = msgspec.json.Decoder(Order)
HOLD_SECONDS = 0.004
"""How long replies may be gathered, as waking the grader costs more than a small request does."""


class Prepared(NamedTuple):
    """What all the workers of one template have in common."""

    setup: dict[str, Any]
    adapter: Callable[[str], Submission]
    protections: dict[str, bool]
    scratch: Scratch
    streams: Streams


def prepare_interpreter() -> None:
    """Do what is the same for every submission."""
    sys.breakpointhook = faults.refuse_debugger
    site.setquit()
    codecs.lookup("utf-8-sig")  # Each worker would import it, to read a source file.
    # Where access to files cannot be restricted, at least a plain import finds no answers.
    sys.modules["reference"] = None  # type: ignore[assignment]


def prepare(setup: dict[str, Any]) -> Prepared:
    """Confine this process, and do all that need not be done again for each case."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    load_workers(setup["workers"])
    adapter = importlib.import_module(setup["adapter"]).Submission
    for name in setup["preloaded"]:
        importlib.import_module(name)
    os.chdir(setup["scratch"])
    os.environ.update(dict.fromkeys(USER_FOLDERS, setup["scratch"]))
    protections = confine(setup)
    # Copied under confinement, so that a link in the submission leads to nothing private.
    scratch = Scratch(setup["scratch"], setup["folder"], setup["private"])
    streams = Streams(setup["limits"]["output_kb"] * 1000)
    streams.install()
    sys.dont_write_bytecode = True
    grader.__path__.clear()
    import_libraries(setup["folder"], setup["libraries"])
    faulthandler.enable(streams.file)
    if HAS_TIMERS:
        faulthandler.register(signal.SIGUSR1, streams.file)
    return Prepared(setup, adapter, protections, scratch, streams)


@timeout_decorator.timeout(inf, timeout_exception=faults.Asleep)  # type: ignore[untyped-decorator]
def _on_the_wall_clock(call: Callable[[], object]) -> object:
    """Each call gives its own seconds, as `timeout`."""
    return call()


class Worker:
    """On the pipe `loaded`, if there is one, it tells its template what is worth preloading."""

    def __init__(self, prepared: Prepared, requests: int, replies: int, loaded: int | None) -> None:
        self.requests = open(requests, "rb")  # noqa: SIM115
        self.replies = open(replies, "wb", 2**16)  # noqa: SIM115
        self.streams = prepared.streams
        self.number = 0
        self.has_run = False
        self.loaded = loaded
        self.modules_told = len(sys.modules)
        self.sent_at = 0.0
        protections = confine_worker(prepared.setup["limits"], prepared.protections)
        if HAS_TIMERS:
            signal.signal(signal.SIGPROF, self._out_of_time)
        self.submission = prepared.adapter(prepared.setup["folder"])
        self.submission.names = prepared.setup.get("names", {})
        self.leftovers = Leftovers(prepared.scratch)
        self.depth = sys.getrecursionlimit()
        # Held back, so that there is room to report that memory ran out. That ends the worker.
        self.reserve = bytes(2**22)
        hello = {
            "pid": os.getpid(),
            "protections": protections,
            "copied_entries": prepared.scratch.entries,
            "copied_bytes": prepared.scratch.size,
        }
        self._send(encode(hello) + b"\n")

    def serve(self) -> None:
        conversation.connect(self._exchange)
        for line in self.requests:
            order = self._take(line)
            try:
                self._answer(order)
            except BaseException as error:
                if isinstance(error, MemoryError | SystemError):
                    self.reserve = b""
                self.report(faults.raised(self.submission, error))

    def _take(self, line: bytes) -> Order:
        order = ORDERS.decode(line)
        self.number = order.number
        self.seconds = order.seconds
        self.wall = order.wall
        STOPWATCH.reset(order.seconds)
        return order

    def _exchange(self, evidence: object) -> Request:
        """Reply from inside a request's `answer`, and take the next request there too."""
        STOPWATCH.stop()
        self.reply({"seconds": STOPWATCH.read(), "evidence": evidence})
        line = self.requests.readline()
        if not line:
            os._exit(0)
        (request,) = self._take(line).unpacked()
        self.number += 1
        STOPWATCH.start()
        return request

    def seconds_left(self) -> float:
        """The CPU time that the submission may still use on this order."""
        return self.seconds - STOPWATCH.read()

    def reply(self, reply: dict[str, object], hold: bool = False) -> None:
        self._send(encode({"number": self.number, **reply}) + b"\n", hold)

    def report(self, fault: faults.Fault) -> None:
        # An error's text may hold lone surrogates, which msgspec refuses.
        reply = {"number": self.number, "seconds": STOPWATCH.read(), "fault": fault}
        text = json.dumps(reply, ensure_ascii=False)
        self._send(text.encode(errors="replace") + b"\n")

    def _send(self, line: bytes, hold: bool = False) -> None:
        self._tell_template()
        self.replies.write(line)
        if not hold or monotonic() > self.sent_at + HOLD_SECONDS:
            self.replies.flush()
            self.sent_at = monotonic()

    def _tell_template(self) -> None:
        if self.loaded is None or len(sys.modules) <= self.modules_told:
            return
        with suppress(Exception):
            new = islice(reversed(sys.modules.items()), len(sys.modules) - self.modules_told)
            for name, module in list(new):
                if path := getattr(getattr(module, "__spec__", None), "origin", None):
                    line = path if self.submission.owns(path) else name
                    os.write(self.loaded, os.fsencode(line) + b"\n")
        self.modules_told = len(sys.modules)

    def _reload(self) -> None:
        self.streams.install()
        self.submission.reload()
        sys.setrecursionlimit(self.depth)
        gc.collect()  # A module's functions and its data form cycles.

    def _answer(self, order: Order) -> None:
        """One reply for each request, up to the first that raises."""
        if order.reload and self.has_run:
            self._reload()
        self.has_run = True
        if order.provisional and order.reload and self.leftovers.found():
            os._exit(0)
        requests = order.unpacked()
        for n, request in enumerate(requests, 1):
            self.number += 1
            self.streams.begin_call(forget=n > 1)
            randomness.seed()
            evidence = self._timed(partial(self._call, request))
            reply = {"seconds": STOPWATCH.read(), "evidence": evidence}
            # A crash loses the replies that were held back, but then all is tried again anyway.
            self.reply(reply, hold=order.provisional and n < len(requests))

    def _call(self, request: Request) -> object:
        STOPWATCH.start()
        try:
            return request.answer(self.submission)
        finally:
            STOPWATCH.stop()
            self.streams.flush()

    def _timed(self, call: Callable[[], object]) -> object:
        signal.setitimer(signal.ITIMER_PROF, max(self.seconds_left(), 0.001))
        start = monotonic()
        try:
            if self.wall is None:
                return call()
            return _on_the_wall_clock(call, timeout=max(self.wall, 0.001))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            if self.wall is not None:
                self.wall -= monotonic() - start

    def _out_of_time(self, signal_number: int, frame: FrameType | None) -> None:
        if (left := self.seconds_left()) > 0:  # Some of the time was spent off the clock.
            signal.setitimer(signal.ITIMER_PROF, max(left, 0.01))
            return
        # Replying from the handler leaves the submission no exception to swallow.
        self.report(faults.interrupted(self.submission, frame))
        os._exit(0)


def run(prepared: Prepared, requests: int, replies: int, loaded: int) -> NoReturn:
    exit_after(lambda: Worker(prepared, requests, replies, loaded).serve())


def exit_after(main: Callable[[], None]) -> NoReturn:
    """A forked process must never return into its parent's code."""
    status = 1
    try:
        main()
        status = 0
    except BaseException:
        os.write(2, format_exc().encode(errors="replace"))
    finally:
        os._exit(status)
