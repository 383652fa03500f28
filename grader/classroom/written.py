"""The record of the files that we wrote in a folder, which tells them from anyone else's."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.files import replace_file

FILE = ".written"
LENGTH = 24


class Written:
    """The digests of what we wrote under each name, with one line of JSON for each.

    A line is added before its file is replaced. So after a kill, the file has one of its name's
    digests, be it the old one or the new one. Without the record, no file counts as ours.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._digests: dict[str, tuple[str, ...]] = {}
        lines = []
        with suppress(OSError):
            lines = (folder / FILE).read_bytes().splitlines()
        for line in lines:
            with suppress(ValueError, TypeError):  # A kill can leave half a line.
                name, digest = json.loads(line)
                self._remember(str(name), str(digest))

    def knows(self, name: str) -> bool:
        """Whether we have ever written a file of this name."""
        return name in self._digests

    def holds(self, name: str, digest: str) -> bool:
        """Whether we wrote these contents under this name."""
        return digest in self._digests.get(name, ())

    def add(self, name: str, digest: str) -> None:
        if self.holds(name, digest):
            return
        with (self._folder / FILE).open("ab") as file:
            file.write(b"\n" + _line(name, digest))
        self._remember(name, digest)

    def adding(self, name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """The same chunks. Their digest is added after the last, before they replace the file."""
        total = hashlib.sha256()
        for chunk in chunks:
            total.update(chunk)
            yield chunk
        self.add(name, total.hexdigest()[:LENGTH])

    def _remember(self, name: str, digest: str) -> None:
        self._digests[name] = (*self._digests.get(name, ()), digest)

    def tidy(self) -> None:
        """Forget the files that are gone, and the earlier contents of the others."""
        replace_file(self._folder / FILE, self._current_lines())

    def _current_lines(self) -> Iterator[bytes]:
        for name in sorted(self._digests):
            path = self._folder / name
            if not path.is_file():
                continue
            digests = self._digests[name]
            if len(digests) > 1 and (current := digest_of_file(path)) in digests:
                digests = (current,)
            for digest in digests:
                yield _line(name, digest) + b"\n"


def digest_of_data(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:LENGTH]


def digest_of_file(path: Path) -> str:
    total = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(2**16):
            total.update(chunk)
    return total.hexdigest()[:LENGTH]


def _line(name: str, digest: str) -> bytes:
    # The standard library's encoder, as a name need not be UTF-8.
    return json.dumps([name, digest]).encode()
