"""A worker's captured output, its frames and its messages, made fit for the record."""

import os
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.notebook import notebook_name, place_in_notebook
from grader.record import Frame
from grader.runner.faults import Report
from grader.runner.libraries import sites
from grader.runner.session import Setup

_DUMP = re.compile(
    r"Fatal Python error: |Windows fatal exception: |Timeout \(\d"
    r"|(Current thread|Thread|Stack) .*most recent call first"
)


class CapturedOutput:
    """`file` is the worker's standard output and error. faulthandler's last words go there too."""

    def __init__(self, folder: Path, limit: int, paths: Iterable[str]) -> None:
        """`paths` are left out of all that is shown."""
        self.folder = folder
        self.limit = limit
        self.paths = [str(folder), *paths]
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115

    @classmethod
    def of(cls, setup: Setup) -> "CapturedOutput":
        paths = [*setup.private, *sites()]
        return cls(setup.folder, setup.limits["output_kb"] * 1000, paths)

    def write(self, data: bytes) -> None:
        """Keep a print that was made in this process, so far as there is room."""
        if not self.is_full():
            self.file.write(data[: self.limit + 1])

    def is_full(self) -> bool:
        return self.file.tell() > self.limit

    def prints(self) -> str:
        data = self._read(0, self.limit + 1)
        text, *dump = _DUMP.split(data[: self.limit].decode(errors="replace"), 1)
        if dump:
            return self.scrubbed(text.rstrip("\n"))
        if len(data) > self.limit:
            return self.scrubbed(text) + "\n[output cut]"
        return self.scrubbed(text)

    def cleaned(self, report: Report) -> Report:
        """A worker's account of a fault, with each part bounded and only its own frames."""
        return replace(
            report,
            error=report.error[:80],
            text=self.scrubbed(report.text),
            frames=self.own(report.frames),
            classes=[name[:200] for name in report.classes[:50]],
        )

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
        found = [
            Frame(frame.file, frame.line, frame.function[:80], frame.source[:200])
            for frame in frames[-100:]
            if 0 < frame.line < 10**9
            and not (os.path.isabs(frame.file) or ".." in re.split(r"[\\/]", frame.file))
            and os.path.isfile(self.folder / frame.file)
        ]
        return [self._placed(frame) for frame in found[-8:]]

    def _placed(self, frame: Frame) -> Frame:
        """The frame with its cell, if its file is the script of a notebook."""
        with suppress(OSError), (self.folder / frame.file).open("rb") as file:
            title = file.readline(1000)
            if notebook_name([title.decode(errors="replace")]):
                script = (title + file.read()).decode(errors="replace").split("\n")
                return frame.in_cell(place_in_notebook(script, frame.line))
        return frame

    def scrubbed(self, text: str) -> str:
        """Without this machine's paths and addresses, which would differ from run to run."""
        if not text:
            return ""
        for path in self.paths:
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
    if not dumped.startswith(_escaped(f"{folder}{os.sep}")):
        return None
    with suppress(OSError):
        for entry in folder.iterdir():
            if _escaped(str(entry)) == dumped:
                return entry
            if found := _file_within(entry, dumped):
                return found
    return None


def _escaped(text: str) -> str:
    return text.encode("ascii", "backslashreplace").decode()


def _unescaped(text: str) -> str:
    """faulthandler writes other scripts as escapes. A forged one must not give half a character."""
    escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-c][0-9a-f]{3})|U(000[1-9a-f][0-9a-f]{4}))"
    return re.sub(escape, lambda match: chr(int(match[match.lastindex or 0], 16)), text)
