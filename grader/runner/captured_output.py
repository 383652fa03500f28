"""A worker's captured output, its frames and its messages, made fit for the record."""

import os
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.record import Frame

_DUMP = re.compile(
    r"Fatal Python error: |Windows fatal exception: |Timeout \(\d"
    r"|(Current thread|Thread|Stack) .*most recent call first"
)


class CapturedOutput:
    """`file` is the worker's standard output and error. faulthandler's last words go there too."""

    def __init__(self, folder: Path, limit: int, paths: Iterable[str]) -> None:
        self.folder, self.limit, self.paths = folder, limit, [str(folder), *paths]
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115

    def prints(self) -> str:
        data = self._read(0, self.limit + 1)
        text, *dump = _DUMP.split(data[: self.limit].decode(errors="replace"), 1)
        if dump:
            return self.scrubbed(text.rstrip("\n"))
        return self.scrubbed(text) + ("\n[output cut]" if len(data) > self.limit else "")

    def forget(self) -> None:
        if self.file.seek(0, os.SEEK_END):
            self.file.seek(0)
            self.file.truncate()

    def last_frames(self) -> list[Frame]:
        """Where the worker was when it was killed, or crashed."""
        tail = self._read(max(self.file.seek(0, os.SEEK_END) - 50_000, 0), 50_000)
        dump = _DUMP.split(tail.decode(errors="replace"), 1)[2:]
        lines = re.findall(r'File "(.*)", line (\d{1,9}) in (.*)', "".join(dump))
        frames = []
        for path, line, function in reversed(lines[:1000]):
            if file := _file_within(self.folder, path):
                name = file.relative_to(self.folder).as_posix()
                frames.append(Frame(name, int(line), _unescaped(function.strip())))
        return self.own(frames)

    def own(self, frames: list[Frame]) -> list[Frame]:
        """The last few frames that lie in files of the submission."""
        return [
            Frame(frame.file, frame.line, frame.function[:80], frame.source[:200])
            for frame in frames[-100:]
            if 0 < frame.line < 10**9
            and not (os.path.isabs(frame.file) or ".." in re.split(r"[\\/]", frame.file))
            and os.path.isfile(self.folder / frame.file)
        ][-8:]

    def scrubbed(self, text: str) -> str:
        """Without this machine's paths and addresses, which would differ from run to run."""
        for path in self.paths if text else ():
            text = text.replace(path + os.sep, "").replace(path, ".")
            # The text of an OSError quotes a path, which doubles its backslashes.
            text = text.replace(repr(path + os.sep)[1:-1], "").replace(repr(path)[1:-1], ".")
        return re.sub(r" at 0x[0-9a-fA-F]+", "", text[: self.limit])

    def _read(self, start: int, size: int) -> bytes:
        self.file.seek(start)
        data = self.file.read(size)
        self.file.seek(0, os.SEEK_END)  # The worker shares the position.
        return data


def _file_within(folder: Path, dumped: str) -> Path | None:
    """The file that faulthandler means. On Windows, `\\u1234` may be a letter or a folder."""
    if dumped.startswith(_escaped(f"{folder}{os.sep}")):
        with suppress(OSError):
            for entry in folder.iterdir():
                if (
                    found := entry
                    if _escaped(str(entry)) == dumped
                    else _file_within(entry, dumped)
                ):
                    return found
    return None


def _escaped(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode()


def _unescaped(text: str) -> str:
    """faulthandler writes other scripts as escapes. A forged one must not give half a character."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-c][0-9a-f]{3})|U(000[1-9a-f][0-9a-f]{4}))"
    return re.sub(escape, lambda match: chr(int(match[match.lastindex or 0], 16)), text)
