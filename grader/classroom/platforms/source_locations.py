"""The student's line for a failure. A wrong answer has no traceback, so its `def` stands in.

The code is never run here. Each file is read from top to bottom, as Python binds its names.
"""

import ast
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.wanted import plain
from grader.course.topics import Topics
from grader.record import CaseResult

MAX_BYTES = 1_000_000
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

Location = tuple[str, int]


class Definition(NamedTuple):
    """The statement that made what a name stands for."""

    file: str
    first_line: int
    last_line: int
    is_assignment: bool = False


Names = dict[str, Definition]


class SourceLocations:
    def __init__(self, folder: Path | Mapping[str, bytes]) -> None:
        """Takes a folder, or its files by name."""
        if isinstance(folder, Path):
            folder = {path.name: _read(path) for path in folder.glob("*.py")}
        self._files = {name: folder[name] for name in sorted(folder) if "/" not in name}
        self._names: dict[str, Names] = {}

    def of(self, case: CaseResult) -> Location | None:
        if case.file and case.line:
            return case.file, case.line
        if case.status == "not_implemented":  # With no line, there is no definition either.
            return None
        if found := self.definition(case):
            return found.file, found.first_line
        return None

    def definition(self, case: CaseResult) -> Definition | None:
        """The function or class that the case has run. A script has none."""
        for function in case.functions:
            module, _, name = function.partition(".")
            if not name:
                return None
            if found := self._names_of(f"{module}.py").get(name):
                return found
        # Another interface has other names, in other files.
        files = {*_markers(), *(f"{name.partition('.')[0]}.py" for name in case.functions)}
        for name in (*case.functions, case.kind):
            if found := self._nearest(plain(name.rpartition(".")[2]), files):
                return found
        return None

    def _nearest(self, wanted: str, files: set[str]) -> Definition | None:
        """The shortest name that holds `wanted`. A scratch copy of a file has a longer name."""
        near = [
            ((len(name), file not in files, len(file), -found.first_line), found)
            for file, name, found in self._names_near(wanted)
            if name == wanted or (wanted in name and not found.is_assignment)
        ]
        if not near:
            return None
        return min(near)[1]

    def _names_near(self, wanted: str) -> Iterator[tuple[str, str, Definition]]:
        """The public names of the files that hold this word. Parsing all files would be slow."""
        for file, code in self._files.items():
            if wanted in plain(code.decode(errors="replace")):
                for name, found in self._names_of(file).items():
                    if not name.startswith("_"):
                        yield file, plain(name), found

    def _names_of(self, file: str) -> Names:
        """What each name of a file stands for once the file has been imported."""
        if file not in self._names:
            names = self._names[file] = {}  # It is there at once, for files that import each other.
            for statement in _run_on_import(_parsed(self._files.get(file, b""))):
                with suppress(RecursionError):  # A long chain of imports may be meant to cause it.
                    names |= self._bound_by(statement, file, names)
        return self._names[file]

    def _bound_by(self, statement: ast.stmt, file: str, names: Names) -> Names:
        here = Definition(file, statement.lineno, statement.end_lineno or statement.lineno)
        if isinstance(statement, DEFINITIONS):
            return {statement.name: here}
        here = here._replace(is_assignment=True)
        bound: Names = {}
        if isinstance(statement, ast.ImportFrom):
            theirs = self._names_of(f"{statement.module}.py")
            for alias in statement.names:
                if alias.name == "*":
                    bound |= theirs
                else:
                    bound[alias.asname or alias.name] = theirs.get(alias.name, here)
        for name, value in _assigned(statement):
            bound[name] = self._origin(value, names) or here
        return bound

    def _origin(self, value: ast.expr, names: Names) -> Definition | None:
        """The definition behind `g`, `helpers.g`, or a wrapper such as `cache(g)`."""
        if isinstance(value, ast.Name):
            return names.get(value.id)
        if isinstance(value, ast.Attribute) and isinstance(value.value, ast.Name):
            return self._names_of(f"{value.value.id}.py").get(value.attr)
        if isinstance(value, ast.Call) and value.args:
            wrapped = self._origin(value.args[0], names)
            if wrapped and not wrapped.is_assignment:
                return wrapped
        return None


@lru_cache(maxsize=16)  # Many students have the same copy of a file that they were given.
def _parsed(code: bytes) -> list[ast.stmt]:
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        warnings.simplefilter("ignore")
        return ast.parse(code[:MAX_BYTES]).body
    return []


def _run_on_import(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Where it is not plain which branch runs, the first one comes last, so that it counts."""
    waiting = list(reversed(statements))
    while waiting:
        statement = waiting.pop()
        if isinstance(statement, ast.If) and _is_never_true(statement.test):
            waiting += reversed(statement.orelse)
        elif isinstance(statement, ast.If):
            waiting += reversed(statement.orelse + statement.body)
        elif isinstance(statement, ast.Try):
            handlers = [one for handler in statement.handlers for one in handler.body]
            waiting += reversed(handlers + statement.body + statement.orelse + statement.finalbody)
        elif isinstance(statement, ast.With):
            waiting += reversed(statement.body)
        else:
            yield statement


def _is_never_true(test: ast.expr) -> bool:
    """Whether it is `False`, `0` or `__name__ == "__main__"`."""
    if isinstance(test, ast.Constant):
        return not test.value
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)):
        return False
    sides = (test.left, *test.comparators)
    return any(isinstance(side, ast.Constant) and side.value == "__main__" for side in sides)


def _assigned(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each name that an assignment sets, with the expression that it is set to."""
    pairs: list[tuple[ast.expr, ast.expr]] = []
    if isinstance(statement, ast.Assign):
        pairs = [(target, statement.value) for target in statement.targets]
    elif isinstance(statement, ast.AnnAssign) and statement.value:
        pairs = [(statement.target, statement.value)]
    while pairs:
        target, value = pairs.pop()
        if isinstance(target, ast.Name):
            yield target.id, value
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs += zip(target.elts, value.elts, strict=False)


@cache
def _markers() -> list[str]:
    return [interface.marker for interface in Topics().interfaces.values()]


def _read(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_BYTES)
    return b""
