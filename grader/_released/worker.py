"""The worker's side of the released conversation: a setup, a greeting, then tasks by name."""

import io
import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from grader._released.tasks import request_for
from grader.runner.worker import serve
from grader.runner.worker.request import Request
from grader.runner.worker.streams import Streams

TOPICS = Path(__file__).parent.parent / "topics"


class Order(msgspec.Struct):
    number: int
    task: str
    calls: list[dict[str, object]]
    reload: bool
    seconds: float
    wall: float | None
    new_case: bool = False
    provisional: bool = False

    def unpacked(self) -> list[Request]:
        return [request_for(self.task, call) for call in self.calls]


def take_tasks() -> dict[str, str]:
    """From now on, this process reads released orders. Returns the modules that they need."""
    vars(serve)["ORDERS"] = msgspec.json.Decoder(Order)
    # Not from the topics themselves, whose judges a worker must not import.
    files = sorted(TOPICS.glob("*/*worker.py"))
    return {f"grader.topics.{file.parent.name}.{file.stem}": str(file) for file in files}


def start(worker: Any) -> tuple[serve.Prepared, int, int, None]:
    """Today's arguments, for a worker that converses on its standard input and output."""
    requests, replies = os.dup(0), os.dup(1)
    # The grader sends nothing more until it is greeted, so this reads no request by mistake.
    with open(requests, "rb", closefd=False) as lines:
        worker.setup = json.loads(lines.readline())
    prepared = serve.prepare(worker.setup)
    worker.stacks, worker.prints = prepared.streams.file, _SharedPrints(prepared.streams)
    return prepared, requests, replies, None


def main() -> None:
    if serve.HAS_TIMERS:
        old_worker: Any = serve.Worker
        serve.exit_after(lambda: old_worker().serve())
    else:
        import_module("grader.runner.worker.spawned").main()


class Prints(io.RawIOBase):
    """Writes the first `room` bytes to standard error, and drops the rest."""

    room = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= os.write(2, bytes(data[: self.room]))
        return len(data)


class _SharedPrints(Prints):
    """Its room is that of the worker's own streams."""

    def __init__(self, streams: Streams) -> None:
        self._streams = streams

    @property
    def room(self) -> int:
        return self._streams.room

    @room.setter
    def room(self, room: int) -> None:
        self._streams.room = room
