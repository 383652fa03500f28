"""Run a notebook's script cell by cell, so that a cell that fails does not stop the later ones."""

import __future__

import re
from collections.abc import Sequence
from functools import lru_cache
from traceback import walk_tb
from types import CodeType
from typing import Any, NamedTuple

from grader.notebook import Cell, cells_of, place_in_notebook

FAILURES = "__failed_cells__"
"""The variable of the notebook's module that lists them."""


class Failure(NamedTuple):
    """A cell that raised an exception, or that is not valid Python."""

    cell: Cell
    error: BaseException
    place: str

    def would_define(self, name: str) -> bool:
        name = re.escape(name)
        definition = rf"\b(def|class)\s+{name}\b|\bimport\b.*\b{name}\b|^{name}\s*[:=]"
        return bool(re.search(definition, self.cell.code, re.MULTILINE))

    def __str__(self) -> str:
        text = getattr(self.error, "msg", self.error)
        return f"A cell stopped at {self.place}, with {type(self.error).__name__}: {text}"


def run_cells(
    path: str, script: Sequence[str], variables: dict[str, Any], as_program: bool
) -> None:
    """A program ends when it calls exit, and otherwise it ends as its last cell does."""
    cells = cells_of(script)
    if not cells:  # The script of a notebook that cannot be read raises the reason.
        exec(compile("".join(script), path, "exec", dont_inherit=True), variables)
    variables["display"] = _display
    failures = variables[FAILURES] = []
    flags = 0
    for cell in cells:
        try:
            code = _compiled(path, cell, flags)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, variables)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            if as_program and (cell is cells[-1] or isinstance(error, SystemExit)):
                raise
            place = place_in_notebook(script, _line_of(error, path, cell))
            failures.append(Failure(cell, error, place))


@lru_cache(maxsize=1024)
def _compiled(path: str, cell: Cell, flags: int) -> CodeType:
    source = "\n" * cell.start + cell.code
    code: CodeType = compile(source, path, "exec", flags, dont_inherit=True)
    return code


def _display(*values: object, **options: object) -> None:
    """Jupyter defines this function in every notebook. Here there is nowhere to draw."""


def _line_of(error: BaseException, path: str, cell: Cell) -> int:
    """The line of the cell itself at which it stopped."""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_code.co_filename == path:
            return line
    return getattr(error, "lineno", None) or cell.start + 1


def failed_cells(variables: dict[str, Any]) -> list[Failure]:
    """The cells that failed while the module with these variables was loaded."""
    failures: list[Failure] = variables.get(FAILURES, [])
    return failures


def cause_of(error: BaseException) -> Failure | None:
    """The failed cell that would have defined the name that a NameError is about."""
    if not isinstance(error, NameError) or not isinstance(error.name, str):
        return None
    for frame, _ in walk_tb(error.__traceback__):
        for failure in failed_cells(frame.f_globals):
            if failure.would_define(error.name):
                return failure
    return None
