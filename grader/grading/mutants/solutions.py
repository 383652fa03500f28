"""The mutants of a folder of solutions, and the code that each case can reach."""

import ast
import shutil
import sys
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.grading.mutants.operators import Edit, Source, edits


class Mutant(NamedTuple):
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


class Definition(NamedTuple):
    """A statement at the top of a file."""

    file: str
    names: tuple[str, ...]
    node: ast.stmt


def mutants(folder: str | Path, scripts: Collection[str] = ()) -> Iterator[Mutant]:
    """Every mutant of the Python files in a folder, always in the same order.

    `scripts` names the files, without .py, that are graded as programs.
    """
    for file, text, tree in _files(Path(folder)):
        source = Source(text, file.removesuffix(".py") in scripts)
        counts = Counter[tuple[str, str, str]]()
        for node in tree.body:
            function = next(iter(_bound(node)), "")
            seen = {text}
            for edit in sorted(edits(node, source)):
                changed = source.edited(edit)
                if changed not in seen and _compiles(changed):
                    seen.add(changed)
                    line, old, new = _lines(source, edit)
                    counts[key := (function, squeezed(old), squeezed(new))] += 1
                    yield Mutant(file, function, line, old, new, counts[key], changed)


def squeezed(code: str) -> str:
    return " ".join(code.split())


def definitions(folder: Path) -> list[Definition]:
    """Imports from libraries are left out, as they lead to no other code of the solutions."""
    trees = {file: tree for file, _, tree in _files(folder)}

    def is_from_a_library(node: ast.stmt) -> bool:
        if not isinstance(node, ast.ImportFrom) or not node.module:
            return False
        return f"{node.module.rpartition('.')[2]}.py" not in trees

    return [
        Definition(file, _bound(node), node)
        for file, tree in trees.items()
        for node in tree.body
        if not is_from_a_library(node)
    ]


def reach(code: Sequence[Definition], functions: Sequence[str]) -> set[tuple[str, str]]:
    """The file and name of all that these functions may use. If in doubt, that is everything."""
    wanted = {(f"{name.split('.')[0]}.py", name.partition(".")[2]) for name in functions}
    known = {(one.file, name) for one in code for name in one.names}
    waiting = [one for one in code if any((one.file, name) in wanted for name in one.names)]
    scripts = {(one.file, "") for one in code} & wanted
    waiting += [one for one in code if (one.file, "") in scripts]
    if not wanted or not wanted <= known | scripts:
        waiting = [*code]
    reached = set(waiting)
    while waiting:
        user = waiting.pop()
        local, foreign = _used(user)
        for one in code:
            same_file = one.file == user.file
            used = (local | foreign if same_file else foreign).intersection(one.names)
            if one not in reached and (used or "*" in foreign or (same_file and not one.names)):
                reached.add(one)
                waiting.append(one)
    return {(one.file, name) for one in reached for name in one.names or [""]}


def _used(user: Definition) -> tuple[set[str], set[str]]:
    """The names that it reads in its own file, and those that may be another file's."""
    nodes = [*ast.walk(user.node)]
    local = {node.id for node in nodes if isinstance(node, ast.Name)}
    foreign = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    imports = (
        n for n in nodes if isinstance(n, ast.Import | ast.ImportFrom) and not _is_library(n)
    )
    return local, foreign | {alias.name for node in imports for alias in node.names}


def _is_library(node: ast.Import | ast.ImportFrom) -> bool:
    """Two files that import the same name from a library do not use each other."""
    if isinstance(node, ast.Import) or node.level:
        return False
    return (node.module or "").partition(".")[0] in {"grader", *sys.stdlib_module_names}


def _bound(node: ast.stmt) -> tuple[str, ...]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return (name,)
        case ast.ImportFrom(names=aliases) if aliases[0].name != "*":
            return tuple(alias.asname or alias.name for alias in aliases)
        case ast.Assign() | ast.AnnAssign():
            names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            return tuple(name.id for name in names if isinstance(name.ctx, ast.Store))
    return ()


def _files(folder: Path) -> Iterator[tuple[str, str, ast.Module]]:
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
    before = source.data[: edit.start]
    after = source.data[edit.end :].partition(b"\n")[0]
    start = before.rpartition(b"\n")[2]
    old = source.data[edit.start : edit.end]
    new = edit.text.encode()
    return before.count(b"\n") + 1, (start + old + after).decode(), (start + new + after).decode()
