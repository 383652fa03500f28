"""The student's line for a failure. A wrong answer has no traceback, so its `def` stands in."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from grader.classroom.intake.wanted import plain
from grader.course.topics import Topics
from grader.record import CaseResult

MAX_BYTES = 1_000_000
DEFINITION = re.compile(rb"(?:\xef\xbb\xbf)?(?:def|class)\s+([A-Za-z]\w*)")

Location = tuple[str, int]


class SourceLocations:
    def __init__(self, folder: Path | Mapping[str, bytes]) -> None:
        """Takes a folder, or its files by name."""
        if isinstance(folder, Path):
            folder = {path.name: _read(path) for path in folder.glob("*.py")}
        self._defined: dict[str, list[Location]] = {}
        for name in sorted(name for name in folder if "/" not in name):
            for n, line in enumerate(folder[name][:MAX_BYTES].splitlines(), 1):
                if match := DEFINITION.match(line):
                    self._defined.setdefault(plain(match[1].decode()), []).append((name, n))

    def of(self, case: CaseResult) -> Location | None:
        if case.file and case.line:
            return case.file, case.line
        if case.status == "not_implemented":  # With no line, there is no definition either.
            return None
        files = {*_markers(), *(f"{name.partition('.')[0]}.py" for name in case.functions)}
        for wanted in map(plain, _names(case)):
            near = [name for name in self._defined if wanted in name]
            if near:
                # The last definition is the one that runs. A scratch copy has a longer name.
                places = self._defined[min(near, key=len)]
                return max(places, key=lambda at: (at[0] in files, -len(at[0]), at))
        return None


def _names(case: CaseResult) -> list[str]:
    """What the code under test is called, the surest guess first."""
    return [*(function.rpartition(".")[2] for function in case.functions), case.kind]


@cache
def _markers() -> list[str]:
    return [interface.marker for interface in Topics().interfaces.values()]


def _read(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_BYTES)
    return b""
