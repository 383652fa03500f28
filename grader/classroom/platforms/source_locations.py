"""The student's line for a failure. A wrong answer has no traceback, so its `def` stands in."""

import re
from contextlib import suppress
from pathlib import Path

from grader.classroom.staging import MODULES
from grader.record import CaseResult

MAX_BYTES = 1_000_000
USUAL = (*MODULES, "searchAgents")
DEFINITION = re.compile(rb"(?:\xef\xbb\xbf)?(?:def|class)\s+([A-Za-z]\w*)")

Location = tuple[str, int]


class SourceLocations:
    def __init__(self, folder: Path) -> None:
        self._defined: dict[str, Location] = {}
        # The last definition is the one that runs, and a scratch copy must not come last.
        for path in sorted(folder.glob("*.py"), key=lambda path: (path.stem in USUAL, path.name)):
            for n, line in enumerate(_lines(path), 1):
                if match := DEFINITION.match(line):
                    self._defined[_plain(match[1].decode())] = path.name, n

    def of(self, case: CaseResult) -> Location | None:
        if case.file and case.line:
            return case.file, case.line
        if case.status == "not_implemented":  # With no line, there is no definition either.
            return None
        for wanted in map(_plain, _names(case)):
            near = [name for name in self._defined if wanted in name]
            if near:
                return self._defined[min(near, key=len)]
        return None


def _names(case: CaseResult) -> list[str]:
    """What the code under test is called, the surest guess first."""
    return [*(function.rpartition(".")[2] for function in case.functions), case.kind]


def _plain(name: str) -> str:
    """The same for snake_case and camelCase."""
    return name.replace("_", "").lower()


def _lines(path: Path) -> list[bytes]:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_BYTES).splitlines()
    return []
