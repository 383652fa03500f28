"""The standard output and error that a submission sees."""

import io
import os
import sys
from typing import Any


class Streams:
    """Keeps the first prints and drops the rest, so that a chatty program loses nothing.

    A submission may replace, wrap, detach or close the streams and their descriptors. None of
    that reaches `file`, the worker's own descriptor.
    """

    def __init__(self, limit: int) -> None:
        self.file, self._limit, self.room = os.dup(2), limit, 0

    def install(self) -> None:
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(
                _Stream(self, n), "utf-8", "backslashreplace", "\n", write_through=True
            )
            for n in (1, 2)
        )
        vars(sys).update(__stdout__=sys.stdout, __stderr__=sys.stderr)

    def begin_call(self, forget: bool) -> None:
        for number in (1, 2):
            try:
                os.get_inheritable(number)
            except OSError:  # Closing `open(sys.stdout.fileno(), "w")` closes the descriptor.
                os.dup2(self.file, number)
        printed = os.lseek(self.file, 0, os.SEEK_END)
        if forget and printed:
            os.ftruncate(self.file, 0)
            printed = os.lseek(self.file, 0, os.SEEK_SET)
        self.room = self._limit + 1 - printed

    def flush(self) -> None:
        """A stream that the submission put in place may hold prints back."""
        for name in ("stdout", "stderr"):
            try:  # noqa: SIM105 (It is several times as quick, and follows every call.)
                getattr(sys, name).flush()
            except Exception:
                pass

    def write(self, data: Any) -> None:
        if self.room > 0:
            self.room -= os.write(self.file, bytes(data[: self.room]))


class _Stream(io.RawIOBase):
    mode = "wb"

    def __init__(self, streams: Streams, number: int) -> None:
        self._streams, self._number = streams, number
        self.name = "<stdout>" if number == 1 else "<stderr>"

    @property
    def raw(self) -> "_Stream":
        return self

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def write(self, data: Any) -> int:
        self._streams.write(data)
        return len(data)

    def close(self) -> None:
        """It stays open: a wrapper that is thrown away closes the stream under it."""
