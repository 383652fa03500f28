"""The standard output and error that a submission sees."""

import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO


class Streams:
    """Keeps the first prints and drops the rest, so that a chatty program loses nothing.

    A submission may replace, wrap, detach or close the streams and their descriptors. None of
    that reaches `file`, the worker's own descriptor.
    """

    def __init__(self, limit: int) -> None:
        self.file = os.dup(2)
        self.room = 0
        self._limit = limit

    def install(self) -> None:
        sys.stdout = text_stream(self.write, 1)
        sys.stderr = text_stream(self.write, 2)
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


def text_stream(write: Callable[[bytes], None], number: int) -> TextIO:
    """Standard output (1) or standard error (2), with each print passed to `write` at once."""
    raw = _Stream(write, number)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", "\n", write_through=True)


class _Stream(io.RawIOBase):
    mode = "wb"

    def __init__(self, write: Callable[[bytes], None], number: int) -> None:
        self._write = write
        self._number = number
        self.name = "<stdout>" if number == 1 else "<stderr>"

    @property
    def raw(self) -> "_Stream":
        return self

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def write(self, data: Any) -> int:
        self._write(data)
        return len(data)

    def close(self) -> None:
        """It stays open: a wrapper that is thrown away closes the stream under it."""
