"""Read a Jupyter notebook as a script, which is the only form that the rest of the grader sees.

The script is valid Python. Its first line names the notebook, and a comment starts each code cell.
A cell keeps its lines, so a line of the script can be traced back. Workers use this module, so it
imports nothing of the grader.
"""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

SUFFIX = ".ipynb"
MAX_MB = 100
"""For the whole file. Nearly all of a large one is output, which is dropped."""
MAX_CODE_MB = 2
MAX_MAGICS = 200
"""For one cell, which is parsed once more for each."""

_TITLE = re.compile(r"# The code of the notebook (.{1,255}\.ipynb)\n?", re.IGNORECASE)
_CELL = re.compile(r"# ---- Cell (\d{1,9})(, which is not valid Python)? ----\n?")
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
_TIMED_ASSIGNMENT = re.compile(r"%time +(?=[\w, ]+=[^=])|(?<==) *%time\b")
_MAGIC = re.compile(r"[%!?]|[\w.,*()\[\] ]+= *[%!]|[\w.*\[\]]+\?\??$")


class BadNotebook(ValueError):
    """A notebook that cannot be read. The text names the fix."""


class Cell(NamedTuple):
    """A code cell of a script."""

    number: int
    """Its place in the notebook, from 1. Cells of text count too, as they do in an editor."""
    start: int
    """The line of the script that comes before its first line."""
    code: str


def is_notebook(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def script_of(name: str, data: bytes) -> str:
    """The code of a notebook, without its magics and shell lines. Raises `BadNotebook`."""
    if len(data) > MAX_MB * 10**6:
        raise BadNotebook(
            f"{name} is larger than the limit of {MAX_MB} MB. Clear its outputs, and save it again."
        )
    try:
        sources = list(_sources(json.loads(data)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadNotebook(
            f"{name} cannot be read as a notebook. It is damaged, or it is another kind of file "
            "with that name. Open your notebook in Jupyter or Colab, and save or download it again."
        ) from None
    if sum(len(source) for _, source in sources) > MAX_CODE_MB * 10**6:
        raise BadNotebook(
            f"{name} has more code than the limit of {MAX_CODE_MB} MB. Move its data to a file."
        )
    lines = [_title(name)]
    for number, source in sources:
        lines += _cell_lines(number, source)
    return "\n".join(lines) + "\n"


def script_or_error(name: str, data: bytes) -> str:
    """As `script_of`, but a notebook that cannot be read gives a script that raises the reason."""
    try:
        return script_of(name, data)
    except BadNotebook as error:
        return f"{_title(name)}\nraise ValueError({str(error)!r})\n"


def _title(name: str) -> str:
    printable = "".join(filter(str.isprintable, name))
    return f"# The code of the notebook {printable}"


def _sources(notebook: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """The number and the text of each code cell that is not empty."""
    if "worksheets" in notebook:  # This is version 3 of the format.
        cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    else:
        cells = notebook["cells"]
    if not isinstance(cells, list):
        raise TypeError
    for number, cell in enumerate(cells, 1):
        if cell["cell_type"] != "code":
            continue
        # The format allows one string, or a list of strings that keep their line ends.
        source = "".join(cell.get("source") or cell.get("input") or "")
        if source.strip():
            yield number, source


def _cell_lines(number: int, source: str) -> list[str]:
    source = source.encode(errors="replace").decode().replace("\0", "\ufffd")
    lines = re.split(r"\r\n?|\n", source.rstrip())
    # A space keeps a line of the student's from passing for the start of a cell.
    lines = [re.sub(f"^({_CELL.pattern})$", r"\1 ", line) for line in lines]
    lines = _without_cell_magic(_unindented(lines))
    if _remove_line_magics(lines):
        return [f"# ---- Cell {number} ----", *lines]
    return [f"# ---- Cell {number}, which is not valid Python ----", *_commented(lines)]


def _commented(lines: Sequence[str]) -> list[str]:
    return [f"#  {line}" for line in lines]


def _unindented(lines: list[str]) -> list[str]:
    """IPython takes the indentation of a cell's first line off all its lines."""
    first = next(line for line in lines if line.strip())
    indentation = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(indentation) for line in lines]


def _without_cell_magic(lines: list[str]) -> list[str]:
    """Under a magic such as %%bash or %%writefile, a cell defines nothing in the notebook."""
    first_word = next(line for line in lines if line.strip()).split()[0]
    if first_word.startswith("%%") and first_word not in _PYTHON_CELL_MAGICS:
        return _commented(lines)
    return lines


def _remove_line_magics(lines: list[str]) -> bool:
    """Change the lines in place, and say whether they are then valid Python.

    Only a line that Python refuses can be a magic. So a string or an expression is never changed.
    """
    for _ in range(MAX_MAGICS):
        try:
            parse("\n".join(lines) + "\n")
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            if not 0 <= index < len(lines) or not _MAGIC.match(lines[index].strip()):
                return False
            _remove_magic(lines, index)
        except (ValueError, RecursionError, MemoryError):
            return False
        else:
            return True
    return False


def _remove_magic(lines: list[str], index: int) -> None:
    line = lines[index]
    if _TIMED_ASSIGNMENT.search(line):  # Later cells may need the variable.
        lines[index] = _TIMED_ASSIGNMENT.sub("", line, count=1)
        return
    magic = line.lstrip()
    lines[index] = f"{line.removesuffix(magic)}pass  # {magic}"
    while lines[index].endswith("\\") and index + 1 < len(lines):
        index += 1
        lines[index] = f"#  {lines[index]}"


def parse(code: str) -> ast.Module:
    """Parse a student's code. Its warnings are not the grader's to print."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(code)


def notebook_name(script: Sequence[str]) -> str:
    """The notebook that these lines were read from. It is empty for an ordinary Python file."""
    if script and (title := _TITLE.fullmatch(script[0])):
        return title[1]
    return ""


def cells_of(script: Sequence[str]) -> list[Cell]:
    """The cells of a script's lines. One that is not valid Python is given as it was written."""
    starts = [n for n, line in enumerate(script, 1) if _CELL.fullmatch(line)]
    cells = []
    for start, following in zip(starts, [*starts[1:], len(script) + 1], strict=False):
        heading = _CELL.fullmatch(script[start - 1])
        assert heading
        lines = [line.removesuffix("\n") for line in script[start : following - 1]]
        if heading[2]:
            lines = [line.removeprefix("#  ") for line in lines]
        cells.append(Cell(int(heading[1]), start, "\n".join(lines) + "\n"))
    return cells


def place_in_notebook(script: Sequence[str], line: int) -> str:
    """Where a line of a script came from, as in "m.ipynb, cell 3, line 2". Empty for other files."""
    name = notebook_name(script)
    if not name:
        return ""
    for cell in reversed(cells_of(script)):
        if cell.start < line:
            return f"{name}, cell {cell.number}, line {line - cell.start}"
    return name


def as_python(script: list[str]) -> list[str]:
    """The lines as those of an ordinary file, with an empty line in place of each cell's start."""
    if not notebook_name(script):
        return script
    return [_CELL.sub("", line) for line in script[2:]]
