"""The working folder. Each case finds in it a copy of the submission, and nothing else."""

import os
import shutil
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

MAX_ENTRIES = 500
MAX_BYTES = 100 * 2**20


class Scratch:
    """Copies, not links, so that writing to a relative path never reaches the submission."""

    def __init__(self, path: str, submission: str, private: Iterable[str]) -> None:
        self._path = path
        self._submission = submission
        self._private = {path, *private}
        self._fill()

    def is_untouched(self) -> bool:
        return self._listing() == self._filled

    def restore(self) -> None:
        """Undo whatever a case did here. Raises OSError or RecursionError if that cannot be done."""
        if self.is_untouched():
            return
        for entry in list(os.scandir(self._path)):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry.path)
            else:
                os.remove(entry.path)
        self._fill()

    def _fill(self) -> None:
        """Nearest the top first, so that the limits cut off only what lies deepest."""
        self.entries = self.size = 0
        folders = deque([(self._submission, self._path)])
        while folders:
            source, target = folders.popleft()
            for entry in self._wanted(source):
                if self.entries == MAX_ENTRIES:
                    break
                copy = os.path.join(target, entry.name)
                with suppress(OSError):
                    if entry.is_dir(follow_symlinks=False):
                        os.mkdir(copy)
                        folders.append((entry.path, copy))
                        self.entries += 1
                    elif entry.is_file():
                        self._copy(entry, copy)
        self._filled = self._listing()

    def _wanted(self, folder: str) -> "list[os.DirEntry[str]]":
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            return []
        return [e for e in entries if e.path not in self._private and not _belongs_to_tools(e)]

    def _copy(self, entry: "os.DirEntry[str]", copy: str) -> None:
        status = entry.stat()
        if self.size + status.st_size > MAX_BYTES:
            return
        with open(entry.path, "rb") as source, open(copy, "wb") as target:
            shutil.copyfileobj(source, target)
        self.entries = self.entries + 1
        self.size = self.size + status.st_size
        # With the original's date, even a write in this very tick of the clock shows as a change.
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))

    def _listing(self) -> dict[str, tuple[int, ...]]:
        found = dict[str, tuple[int, ...]]()
        folders = [self._path]
        while folders and len(found) <= MAX_ENTRIES:
            for entry in list(os.scandir(folders.pop())):
                s = entry.stat(follow_symlinks=False)
                found[entry.path] = (s.st_ino, s.st_mode, s.st_size, s.st_mtime_ns)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
        return found


def _belongs_to_tools(entry: "os.DirEntry[str]") -> bool:
    """Such as `.git`, `__pycache__` and a virtual environment."""
    return entry.is_dir(follow_symlinks=False) and (
        entry.name.startswith((".", "__")) or os.path.exists(os.path.join(entry.path, "pyvenv.cfg"))
    )
