"""The mutants of a folder of solutions."""

import ast
import shutil
import warnings
from collections import Counter
from collections.abc import Collection, Iterator
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.grading.mutants.operators import Edit, Source, edits


class Mutant(NamedTuple):
    """The solutions with one small change."""

    file: str
    function: str
    """The function, class or constant at the top of the file that it changes, if there is one."""
    line: int
    old: str
    new: str
    """The whole lines that differ, before and after."""
    occurrence: int
    """It is above 1 where the function has the same lines more than once."""
    source: str
    """The whole file, with the change."""

    def write(self, solutions: Path, folder: Path) -> None:
        """Make the new `folder` a submission: a copy of the solutions, with this one change."""
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(solutions, folder, ignore=ignore, copy_function=shutil.copyfile)
        (folder / self.file).write_bytes(self.source.encode(_encoding(self.source)))


def mutants(folder: str | Path, scripts: Collection[str] = ()) -> Iterator[Mutant]:
    """Every mutant of the Python files in a folder, always in the same order.

    `scripts` names the files, without .py, that are graded as programs.
    """
    for file, text, tree in parsed_files(Path(folder)):
        source = Source(text, file.removesuffix(".py") in scripts)
        occurrences: Counter[tuple[str, str, str]] = Counter()
        for node in tree.body:
            function = next(iter(names_of(node)), "")
            for changed, edit in _versions(node, source).items():
                line, old, new = _lines(source, edit)
                change = (function, squeezed(old), squeezed(new))
                occurrences[change] += 1
                yield Mutant(file, function, line, old, new, occurrences[change], changed)


def _versions(node: ast.stmt, source: Source) -> dict[str, Edit]:
    """Each other text of the file that an edit of this statement gives, if that text compiles."""
    versions: dict[str, Edit] = {}
    for edit in sorted(edits(node, source)):
        text = source.edited(edit)
        if text.encode() != source.data and text not in versions and _compiles(text):
            versions[text] = edit
    return versions


def squeezed(code: str) -> str:
    """The code on one line, with single spaces."""
    return " ".join(code.split())


def names_of(node: ast.stmt) -> tuple[str, ...]:
    """The names that a definition, an assignment or a `from` import makes, in order."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return (name,)
        case ast.ImportFrom(names=aliases) if aliases[0].name != "*":
            return tuple(alias.asname or alias.name for alias in aliases)
        case ast.Assign() | ast.AnnAssign():
            names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            return tuple(name.id for name in names if isinstance(name.ctx, ast.Store))
    return ()


def parsed_files(folder: Path) -> Iterator[tuple[str, str, ast.Module]]:
    """The name, the text and the syntax tree of each Python file."""
    for path in sorted(folder.glob("[!.]*.py"), key=lambda path: path.name):
        try:
            text = decode_source(path.read_bytes())
            yield path.name, text, ast.parse(text, path.name)
        except (OSError, SyntaxError, ValueError) as error:
            raise CourseError.at(path, None, f"It cannot be read as Python: {error}") from None


def _encoding(text: str) -> str:
    """The one that the text's first lines declare."""
    return detect_encoding(BytesIO(text.encode()).readline)[0]


def _compiles(text: str) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(text, "mutant", "exec", dont_inherit=True)
        except SyntaxError:
            return False
    return True


def _lines(source: Source, edit: Edit) -> tuple[int, str, str]:
    """The number of the first line that an edit changes, and the whole lines before and after it."""
    start = source.data[: edit.start].rpartition(b"\n")[2]
    end = source.data[edit.end :].partition(b"\n")[0]
    old = start + source.data[edit.start : edit.end] + end
    new = start + edit.text.encode() + end
    number = source.data.count(b"\n", 0, edit.start) + 1
    return number, old.decode(), new.decode()
