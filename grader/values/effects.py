"""Observe, in a worker, what a call prints, which files it writes, and why it raises."""

import dis
import io
import linecache
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, TextIO

from msgspec import Struct

from grader.authoring import OverBudget, Submission

MAX_BYTES = 1_000_000
"""Of the prints, and of each file. One byte more is sent, to show that the limit was passed."""
MAX_BYTES_OF_FILES = 4_000_000
MAX_STEPS = 200_000
RECURSION = 2_000
"""How many levels deep the general kinds let a submission recurse."""
DATABASE = b"SQLite format 3\0"
WRITING = os.O_WRONLY | os.O_RDWR
EVENTS = {"open", "os.remove", "os.rename", "os.truncate", "os.mkdir", "sqlite3.connect"}
"""The audit events that come just before a file is changed."""


class File(Struct, omit_defaults=True):
    """A file that a call has written or deleted."""

    content: bytes | None
    """None if it was deleted."""
    kept: int | None = 0
    """How many bytes it held before, which still begin it. None if they were replaced."""

    @property
    def is_unchanged(self) -> bool:
        return bool(self.content) and self.kept == len(self.content or b"")

    @property
    def text(self) -> str:
        return (self.content or b"").decode(errors="replace")


Files = dict[str, File]
"""By relative path. The path of a new and empty folder ends in `/`."""


class _Output(io.RawIOBase):
    """Standard output, which also keeps a copy of what is printed.

    There is only one, so that a name which was bound on import, such as the default value
    `file=sys.stdout`, still leads here in later calls.
    """

    name = "<stdout>"
    mode = "wb"

    def __init__(self) -> None:
        self.target: TextIO = sys.stdout
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.target.fileno()

    def write(self, data: Any) -> int:
        self.kept += data[: MAX_BYTES + 1 - len(self.kept)]
        self.target.write(str(data, "utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        """It stays open, because a wrapper that is thrown away closes the stream under it."""


class _Changes:
    """Keeps what each file of the working folder held before it was first changed."""

    def __init__(self) -> None:
        self.folder = ""
        """It is empty while nothing is observed."""
        self.before: dict[str, bytes | None] = {}
        self._is_hooked = False

    def start(self) -> None:
        if not self._is_hooked:  # Python cannot remove a hook, so this one serves every call.
            sys.addaudithook(self._on_event)
            self._is_hooked = True
        self.before = {}
        self.folder = os.path.join(os.path.realpath(os.curdir), "")

    def finish(self) -> Files:
        """The changes, which are then undone, so that each call finds the same files."""
        folder = self.folder
        self.folder = ""
        changed: Files = {}
        for name, before in sorted(self.before.items(), reverse=True):  # Files before their folder.
            path = folder + name
            after = _content(path)
            if name.endswith("/"):
                if before is None and after == b"" and not any(n.startswith(name) for n in changed):
                    changed[name] = File(b"")
            elif after is None:
                if before is not None:
                    changed[name] = File(None)
            # The same content again counts as written, but a database opens so for reading too.
            elif after != before or not after.startswith(DATABASE):
                changed[name] = File(after[: MAX_BYTES + 1], _kept(before, after))
            if after != before:
                with suppress(OSError):
                    _restore(path, before)
        return _within_limit(changed)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in EVENTS or not self.folder:
            return
        if event == "open" and not arguments[2] & WRITING:
            return
        self._keep(arguments[0], is_folder=event == "os.mkdir")
        if event == "os.rename":
            self._keep(arguments[1], is_folder=False)

    def _keep(self, path: object, is_folder: bool) -> None:
        if not isinstance(path, str | bytes | os.PathLike):  # It is a descriptor.
            return
        full = os.path.realpath(os.fsdecode(path))
        if not full.startswith(self.folder):
            return
        name = full.removeprefix(self.folder).replace(os.sep, "/")
        if is_folder:
            name += "/"
        is_cache = re.search(r"(^|/)(\.[^/]*|__pycache__)/", name)  # Libraries keep those.
        if name not in self.before and not is_cache:
            self.before[name] = _content(self.folder + name)


def _content(path: str) -> bytes | None:
    if path.endswith("/") and os.path.isdir(path):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return None


def _kept(before: bytes | None, after: bytes) -> int | None:
    if not before:
        return 0
    if after.startswith(before):
        return len(before)
    return None


def _restore(path: str, content: bytes | None) -> None:
    if content is not None:
        with open(path, "wb") as file:
            file.write(content)
    elif path.endswith("/"):
        os.rmdir(path)
    else:
        os.remove(path)


def _within_limit(files: Files) -> Files:
    """The largest are left out first, so that a long log does not hide the file that counts."""
    room = MAX_BYTES_OF_FILES
    kept = {}
    for name, file in sorted(files.items(), key=lambda item: len(item[1].content or b"")):
        room -= len(file.content or b"")
        if room >= 0:
            kept[name] = file
    return dict(sorted(kept.items()))


_OUTPUT = _Output()
_CHANGES = _Changes()


@contextmanager
def copying_prints() -> Iterator[None]:
    """Within this, `printed` works. Load the submission's files within it too."""
    _OUTPUT.target = sys.stdout
    _OUTPUT.kept.clear()
    sys.stdout = io.TextIOWrapper(_OUTPUT, "utf-8", "backslashreplace", "\n", write_through=True)
    try:
        yield
    finally:
        sys.stdout = _OUTPUT.target


def printed() -> str:
    """What went to standard output since this was last called."""
    with suppress(Exception):  # The submission may have put a stream of its own in place.
        sys.stdout.flush()
    text = _OUTPUT.kept.decode(errors="replace")
    _OUTPUT.kept.clear()
    return text


@contextmanager
def watching_files() -> Iterator[Files]:
    """On the way out, the dict gets the files that were changed, and the changes are undone."""
    files: Files = {}
    _CHANGES.start()
    try:
        yield files
    finally:
        files.update(_CHANGES.finish())


@contextmanager
def limited_steps() -> Iterator[None]:
    """Raise `OverBudget` in code that runs on, as a solution may on an input that is not for it."""
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > MAX_STEPS:
            raise OverBudget
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(tracer)


def is_raised_on_purpose(error: BaseException, submission: Submission) -> bool:
    """Whether a `raise` statement in the submission's own files raised it."""
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if submission.owns(code.co_filename):
            operation = dis.opname[code.co_code[entry.tb_lasti]]
            line = linecache.getline(code.co_filename, entry.tb_lineno)
            # An `assert` compiles to the same operation.
            is_assert = isinstance(error, AssertionError) and not re.search(r"\braise\b", line)
            if operation == "RAISE_VARARGS" and not is_assert:
                return True
        entry = entry.tb_next
    return False
