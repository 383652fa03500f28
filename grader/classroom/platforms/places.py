"""The student's line for a failure. A wrong answer has no traceback, so its `def` stands in."""

import re
from contextlib import suppress
from pathlib import Path

from grader.classroom.staging import MODULES
from grader.record import CaseResult
from grader.runner.worker.submission import SEARCHES

MAX_BYTES = 1_000_000
USUAL = (*MODULES, "searchAgents")
DEFINITION = re.compile(rb"(?:\xef\xbb\xbf)?(?:def|class)\s+([A-Za-z]\w*)")

Place = tuple[str, int]


class Places:
    def __init__(self, folder: Path) -> None:
        self._defined: dict[str, Place] = {}
        # The last definition is the one that runs, and a scratch copy must not come last.
        for path in sorted(folder.glob("*.py"), key=lambda path: (path.stem in USUAL, path.name)):
            for n, line in enumerate(_lines(path), 1):
                if match := DEFINITION.match(line):
                    self._defined[_plain(match[1].decode())] = path.name, n

    def of(self, case: CaseResult) -> Place | None:
        if case.file and case.line:
            return case.file, case.line
        if case.status == "not_implemented":  # With no line, there is no definition either.
            return None
        for wanted in map(_plain, _names(case)):
            near = [name for name in self._defined if wanted in name]
            if near:
                whole = [name for name in near if name in (wanted, f"pathto{wanted}")]
                return self._defined[min(whole or near, key=len)]
        return None


def _names(case: CaseResult) -> list[str]:
    """What the code under test is called, the surest guess first."""
    given = case.counterexample.input if case.counterexample else {}
    question = case.id.partition("/")[0]
    algorithm = given.get("algorithm", question)
    names = [given.get("function"), SEARCHES.get(algorithm)]
    if case.kind.startswith("heuristic"):
        names.append(f"{given['problem']}_heuristic" if "problem" in given else question)
    elif case.kind != "search":
        names += [case.kind, algorithm]
    return [name for name in names if name]


def _plain(name: str) -> str:
    """The same for astar_search and aStarSearch."""
    return name.replace("_", "").lower()


def _lines(path: Path) -> list[bytes]:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_BYTES).splitlines()
    return []
