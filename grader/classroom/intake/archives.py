"""Folders and archives as one kind of tree. Nothing is unpacked by the name that it claims."""

import errno
import hashlib
import io
import lzma
import os
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from grader.classroom.holds import Hold

MAX_ENTRIES = 100_000
MAX_ARCHIVE_MB = 500
MAX_NESTING = 4
MAX_DEPTH = 50
KEPT_DEPTH = MAX_DEPTH + 2 * MAX_NESTING
"""Deep enough that a search still meets its limit below the folders that wrap a download."""
INDEX_BYTES = 200
"""What a zip's index may take for each entry allowed. zipfile reads all of it at once."""

TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
LITTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError)

Cause = Literal["empty", "corrupt", "oversized", "ambiguous", "regrade"]


class Unusable(Exception):
    """A submission that cannot be graded. The text says why.

    With `doubts`, it may hold work all the same, so it is held and does not get 0.
    """

    def __init__(self, cause: Cause, message: str, doubts: Sequence[Hold] = ()) -> None:
        super().__init__(message)
        self.cause = cause
        self.doubts = doubts


class Entry(NamedTuple):
    """A file has `open`, and a folder has `children`. A link or a device has neither."""

    name: str
    size: int = 0
    open: Callable[[], Any] | None = None
    children: Callable[[], list["Entry"]] | None = None

    @property
    def is_archive(self) -> bool:
        return bool(self.open) and self.name.lower().endswith((".zip", *TARS))

    @property
    def is_code(self) -> bool:
        return bool(self.open) and self.name.lower().endswith((".py", ".ipynb"))

    def listing(self) -> list["Entry"]:
        """A folder's entries in the order of their names, without hidden files and litter."""
        if not self.children:
            return []
        with reading(self.name):
            found = self.children()
        kept = [e for e in found if e.name[0] != "." and e.name.lower() not in LITTER]
        return sorted(kept, key=lambda entry: entry.name)

    def chunks(self) -> Iterator[bytes]:
        """Small ones, as a few compressed bytes can stand for very many."""
        assert self.open
        with reading(self.name), self.open() as file:
            yield from iter(partial(file.read, 8192), b"")

    def read(self) -> bytes:
        return b"".join(self.chunks())

    def digest(self) -> str:
        total = hashlib.sha256()
        for chunk in self.chunks():
            total.update(chunk)
        return total.hexdigest()


def unusable(cause: Cause, message: str, doubts: Sequence[Hold] = ()) -> Entry:
    """Stands for files that cannot be had, and says why when it is opened."""

    def fail() -> list[Entry]:
        raise Unusable(cause, message, doubts)

    return Entry("submission", children=fail)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Tell a damaged archive from a fault of this machine, which is not the student's."""
    try:
        yield
    except (*DAMAGE, RuntimeError, OSError) as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise Unusable("regrade", f"{name} cannot be read: {error.strerror}.") from None
        why = str(error).partition("\n")[0]
        if "password" in str(error):
            why = "it has a password"
        message = f"{name} cannot be unpacked ({why[:100]}). It must be zipped again."
        raise Unusable("corrupt", message) from None


def on_disk(path: Path) -> Entry:
    status = path.lstat()
    if stat.S_ISREG(status.st_mode):
        return Entry(path.name, status.st_size, partial(path.open, "rb"))
    junction = getattr(status, "st_reparse_tag", 0) == 0xA0000003  # Windows' link to a folder.
    if stat.S_ISDIR(status.st_mode) and not junction:
        return Entry(path.name, children=lambda: [_child(child) for child in path.iterdir()])
    return Entry(path.name)


def _child(path: Path) -> Entry:
    """One that cannot be examined fails when it is read, and not with all those beside it."""
    try:
        return on_disk(path)
    except OSError:
        return Entry(path.name, children=lambda: on_disk(path).listing())


class Unpacker(ExitStack):
    """Opens archives within one allowance of entries and bytes, and closes them at the end."""

    def __init__(self, entries: int = MAX_ENTRIES, megabytes: int = MAX_ARCHIVE_MB) -> None:
        super().__init__()
        self._max_entries = entries
        self._megabytes = megabytes
        self._entries = 0
        self._bytes = 0

    def spend(self, entries: int = 0, size: int = 0) -> None:
        self._entries += entries
        self._bytes += size
        if self._entries > self._max_entries:
            message = f"It holds more than the limit of {self._max_entries:,} files and folders."
            raise Unusable("oversized", message)
        if self._bytes > self._megabytes * 10**6:
            message = f"Its archives are larger than the limit of {self._megabytes:,} MB."
            raise Unusable("oversized", message)

    def unpack(self, entry: Entry) -> Entry:
        """The archive as a folder of the same name."""
        self.spend(size=entry.size)
        with reading(entry.name):
            file = self._seekable(entry)
            is_zip = zipfile.is_zipfile(file) or not entry.name.lower().endswith(TARS)
            file.seek(0)
            if is_zip:
                return tree_of(entry.name, self._zip(file))
            return tree_of(entry.name, self._tar(file))

    def listing(self, entry: Entry) -> list[Entry]:
        """The entries of a folder or of an archive. Any other file has none."""
        if entry.is_archive:
            return self.unpack(entry).listing()
        return entry.listing()

    def _seekable(self, entry: Entry) -> IO[bytes]:
        assert entry.open
        file: IO[bytes] = self.enter_context(entry.open())
        if type(file) is io.BufferedReader:
            return file
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        copy.writelines(entry.chunks())
        return copy

    def _zip(self, file: IO[bytes]) -> Iterator[Entry]:
        if _index_size(file) > self._max_entries * INDEX_BYTES:
            self.spend(entries=self._max_entries + 1)
        archive = self.enter_context(zipfile.ZipFile(file))
        for info in archive.infolist():
            name = info.filename
            if not info.flag_bits & 0x800:  # macOS writes UTF-8 without saying so.
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            self.spend(entries=1)
            if stat.S_ISLNK(info.external_attr >> 16):
                yield Entry(name)
            else:
                yield Entry(name, info.file_size, partial(_open_member, archive, info))

    def _tar(self, file: IO[bytes]) -> Iterator[Entry]:
        archive = self.enter_context(tarfile.open(fileobj=file))  # noqa: SIM115
        for member in archive:
            self.spend(1, member.size)  # Finding the next entry unpacks this one.
            if member.isfile():
                yield Entry(member.name, member.size, partial(archive.extractfile, member))
            elif member.isdir():
                yield Entry(f"{member.name}/")
            else:
                yield Entry(member.name)


def _index_size(file: IO[bytes]) -> int:
    """The size of a zip's index, from its end record or from the ZIP64 one before it."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 70_000))
    tail = file.read()
    end = tail.rfind(b"PK\5\6")
    if end < 0:
        return 0
    if end >= 76 and tail.startswith(b"PK\6\7", end - 20):
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type == zipfile.ZIP_BZIP2:  # zipfile cannot bound what one read yields.
        raise zipfile.BadZipFile("bzip2 inside a zip is not supported")
    return archive.open(info)


def tree_of(name: str, members: Iterable[Entry]) -> Entry:
    """A folder made of members whose names are paths. Those that lead out of it are left out."""
    root: dict[str, Any] = {}
    for member in members:
        path = member.name.replace("\\", "/")
        *folders, last = [part for part in path.split("/") if part != "."] or [""]
        if path.startswith("/") or ".." in (*folders, last):
            continue
        folders = list(filter(None, folders))
        if len(folders) > KEPT_DEPTH:
            folders = folders[:KEPT_DEPTH]
            last = ""
        node = root
        for folder in folders:
            node = node.setdefault(folder + "/", {})
        if last:
            node[last] = member._replace(name=last)
    return _folder(name, root)


def _folder(name: str, node: dict[str, Any]) -> Entry:
    def children() -> list[Entry]:
        entries = []
        for key, child in node.items():
            if isinstance(child, dict):
                child = _folder(key.removesuffix("/"), child)
            entries.append(child)
        return entries

    return Entry(name, children=children)
