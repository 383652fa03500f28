"""A cache of parsed files. A stale, damaged or unwritable entry costs time, and changes no result.

It is in the folder that GRADER_CACHE names. Without that variable, nothing is cached.
"""

import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import MsgspecError, msgpack

from grader.files import replace_file

T = TypeVar("T")
VARIABLE = "GRADER_CACHE"
SUFFIX = ".grader-cache"
KEPT_SECONDS = 30 * 24 * 3600


def turn_on() -> None:
    """For this process and its pools, unless the user has set the variable."""
    if VARIABLE not in os.environ:
        from platformdirs import user_cache_dir

        os.environ[VARIABLE] = user_cache_dir("search-grader", appauthor=False)


def folder() -> Path | None:
    name = os.environ.get(VARIABLE)
    if not name:
        return None
    return Path(os.path.expanduser(name)).absolute()


class Entry(Generic[T]):
    """One value of that type for each source file. `key` is all else that the value depends on.

    The key is stored whole, so no two keys can be mistaken for each other.
    """

    def __init__(self, kind: type[T], source: Path, key: bytes) -> None:
        name = f"{kind.__name__}-{zlib.crc32(os.fsencode(source.absolute())):08x}{SUFFIX}"
        self._kind = kind
        self._key = key
        within = folder()
        self._path = within and within / name

    def load(self) -> T | None:
        if not self._path:
            return None
        with suppress(OSError, MsgspecError):
            data = memoryview(self._path.read_bytes())
            head = self._head()
            checksum = data[:4]
            value = data[4 + len(head) :]
            if data[4 : 4 + len(head)] == head and checksum == _checksum(value):
                return msgpack.decode(value, type=self._kind)
        return None

    def store(self, value: T) -> None:
        if self._path:
            with suppress(OSError, UnicodeError):
                _prepare(self._path.parent)
                data = msgpack.encode(value)
                replace_file(self._path, [_checksum(data), self._head(), data])

    def load_or(self, compute: Callable[[], T]) -> T:
        if (value := self.load()) is None:
            value = compute()
            self.store(value)
        return value

    def _head(self) -> bytes:
        return msgpack.encode([_code_version(), self._key])


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


@cache
def _code_version() -> bytes:
    """It changes with Python, and with the size or the date of any module that reads a course."""
    stamps = [sys.version]
    package = os.path.dirname(__file__)
    for folder in (package, os.path.join(package, "course")):
        for entry in os.scandir(folder):
            if entry.name.endswith(".py"):
                stamps.append(f"{entry.path} {entry.stat().st_size} {entry.stat().st_mtime_ns}")
    return _checksum(os.fsencode("\n".join(sorted(stamps))))


@cache
def _prepare(within: Path) -> None:
    """Entries hold cases, so they are private. Old ones go, as their sources may be gone."""
    within.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in within.glob(f"*{SUFFIX}"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()
