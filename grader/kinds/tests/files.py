"""Find the files that a test file needs: those beside it that its code imports or names.

Nothing else goes to a worker or into a hand-out, as it may belong to a hidden test.
"""

import ast
import os
import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath, PureWindowsPath

from grader.authoring import Invalid, choose_from, decode_source

MAX_MB = 10
MAX_FILES = 400
HIDING = re.compile(rb"""(?i)hidden *: *[ty]|visibility *[(:](?! *["']?visible)""")
OF_THE_COURSE = (".yaml", ".yml", ".reference.json")


def relative_path(entry: str, key: str) -> str:
    path = PurePosixPath(entry.strip().replace("\\", "/"))
    if not path.parts or ".." in path.parts or PureWindowsPath(path).anchor:
        raise Invalid(f"`{key}` cannot be '{entry}'. Name a file that lies beside this case.", key)
    return path.as_posix()


def needed_files(case_file: Path, file: str, listed: Sequence[str]) -> dict[str, bytes]:
    """The test file, the `listed` files and folders, and all that their code leads to."""
    beside = _files_beside(case_file)
    if file not in beside or not file.endswith(".py"):
        fix = "Put the test file there."
        if scripts := [name for name in beside if name.endswith(".py")]:
            fix = choose_from(file, scripts)
        raise Invalid(f"There is no Python file '{file}' beside this case. {fix}", "file")
    for entry in listed:
        if not any(is_inside(name, [entry]) for name in beside):
            raise Invalid(f"`files` lists '{entry}', which is not beside this case.", "files")
    found = reached_files(file, listed, beside, lambda name: (case_file.parent / name).read_bytes())
    if len(found) > MAX_FILES or sum(map(len, found.values())) > MAX_MB * 2**20:
        message = f"A test file can have at most {MAX_FILES} files and {MAX_MB} MB beside it."
        raise Invalid(f"{message} List data that the students' code reads under `given`.", "file")
    return dict(sorted(found.items()))


def reached_files(
    file: str, listed: Sequence[str], beside: Sequence[str], read: Callable[[str], bytes]
) -> dict[str, bytes]:
    """Those of the files `beside` that are `listed`, or that the test file's code leads to."""
    waiting = [file, *_set_up_of(file), *(name for name in beside if is_inside(name, listed))]
    found: dict[str, bytes] = {}
    while waiting:
        name = waiting.pop()
        if name in found or name not in beside:
            continue
        found[name] = read(name)
        if name.endswith(".py"):
            tree = parsed(name, found[name])
            waiting += _imported(tree, name)
            waiting += _named(tree, beside)
    return found


def is_inside(name: str, entries: Sequence[str]) -> bool:
    """Whether a file is one of these files, or lies in one of these folders."""
    return any(f"{name}/".startswith(f"{entry}/") for entry in entries)


def may_have_hidden_neighbours(case_file: Path) -> bool:
    """Whether a case or a test beside this case hides something. They may share a helper."""
    folder = case_file.parent
    scripts = [folder / name for name in _files_beside(case_file) if name.endswith(".py")]
    paths = [*folder.glob("*.y*ml"), *scripts]
    return any(HIDING.search(path.read_bytes()) for path in paths)


def parsed(name: str, code: bytes) -> ast.Module:
    try:
        return ast.parse(decode_source(code), name)
    except (SyntaxError, ValueError, RecursionError) as error:
        place = f"{name}, line {getattr(error, 'lineno', None) or 1}"
        reason = getattr(error, "msg", error)
        raise Invalid(f"The tests do not load: {reason} ({place}). Correct that.", "file") from None


def _files_beside(case_file: Path) -> list[str]:
    """Without the course's own files, which may lie in the same folder, and those of tools."""
    names = []
    for folder, inner, files in os.walk(case_file.parent):
        inner[:] = [name for name in inner if not name.startswith((".", "__pycache__"))]
        within = Path(folder).relative_to(case_file.parent)
        if not within.parts:
            inner[:] = [name for name in inner if name not in ("reference", "student")]
            files = [name for name in files if not name.lower().endswith(OF_THE_COURSE)]
        names += [(within / name).as_posix() for name in files if not name.startswith(".")]
    return sorted(names)


def _set_up_of(file: str) -> Iterator[str]:
    for folder in PurePosixPath(file).parents:
        yield (folder / "conftest.py").as_posix()
        if folder.parts:
            yield (folder / "__init__.py").as_posix()


def _imported(tree: ast.Module, file: str) -> Iterator[str]:
    """The paths that its import statements may stand for."""
    modules: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
    for module in modules:
        for path in PurePosixPath(file).parents:
            for part in module.split("."):
                path /= part
                yield f"{path}.py"
                yield f"{path}/__init__.py"


def _named(tree: ast.Module, beside: Sequence[str]) -> Iterator[str]:
    """The data files that its strings may name, alone, by a pattern or by their folder."""
    data = [name for name in beside if not name.endswith(".py")]
    if not data:
        return
    for text in set(_strings(tree)):
        last = re.split(r"[/\\]", text.rstrip("/\\"))[-1]
        last = re.sub(r"\{[^}]*\}|%\d*[sd]", "*", last)
        if re.fullmatch(r"\.\w+", last):
            last = f"*{last}"
        if "*" in last and not re.search(r"\.\w+$", last):  # Such as an f-string for a message.
            continue
        for name in data:
            if any(part == last or fnmatchcase(part, last) for part in name.split("/")):
                yield name


def _strings(node: ast.AST) -> Iterator[str]:
    """Its short strings. An f-string has a `*` for each of its values."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        if 0 < len(node.value) < 200:
            yield node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)
