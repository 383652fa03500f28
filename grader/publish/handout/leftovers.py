"""Find a solution that someone has left in a hand-out, as after pasting it there to try it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.course import source
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.outline import is_unwritten
from grader.course.solutions import read_modules, solutions_folder, tested
from grader.course.source import Definition
from grader.grading.check import Check
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.folder import is_as_written, read_manifest

MAX_BYTES = 5_000_000
"""How much of a file is searched."""


def refuse_leftovers(folder: Path, files: Files, course: Course[Check]) -> None:
    """Stop if the folder would hold a solution after `files` are written to it."""
    manifest = read_manifest(folder)
    solutions = list(_solutions(course))
    private = _private_files(course)
    suspects = []
    for path in _paths_in(folder):
        name = path.relative_to(folder).as_posix()
        with path.open("rb") as file:
            data = file.read(MAX_BYTES)
        if data == files.get(name) or is_as_written(name, data, manifest):
            continue
        if b"".join(data.split()) in private:
            is_suspect = True
        elif name in files and name.startswith("student/") and name.endswith(".py"):
            is_suspect = _has_more_code(data, files[name])
        else:
            is_suspect = any(_holds(name, data, files, solution) for solution in solutions)
        if is_suspect:
            suspects.append(name)
    if suspects:
        raise CourseError(
            f"{folder} may hold a solution or a hidden case, in {', '.join(suspects[:10])}. Move "
            "that away and run this again, which also brings back a missing stub. To change what "
            "students start with, edit the course's own `student` folder. Nothing was written."
        )


def _paths_in(folder: Path) -> Iterator[Path]:
    if not folder.is_dir():
        return
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield path
        elif not path.is_symlink() and not _is_generated(path):
            yield from _paths_in(path)


def _is_generated(folder: Path) -> bool:
    """Other hidden folders are searched, as editors keep old versions of a file in them."""
    return folder.name in (".git", "__pycache__") or (folder / "pyvenv.cfg").exists()


def _private_files(course: Course[Check]) -> set[bytes]:
    """The hidden cases, and the Python files beside the course file, without white space."""
    paths = [item.path for part in select(course) for item in part.items if item.case.hidden]
    paths += [path for home in course.homes() for path in home.path.parent.glob("*.py")]
    return {b"".join(path.read_bytes().split()) for path in paths} - {b""}


def _solutions(course: Course[Check]) -> Iterator[Definition]:
    """The solution of each function and class that the course tests."""
    folders = {question: solutions_folder(course, question) for question in course.files}
    modules = {folder: read_modules(folder) for folder in set(folders.values()) if folder}
    for question, folder in folders.items():
        if not folder:
            continue
        names = tested(course, question)
        for module, blocks in modules[folder].items():
            for node, _ in blocks:
                if not isinstance(node, Definition):
                    continue
                if names is None or (module, node.name) in names or (module, "") in names:
                    yield node


def _has_more_code(edited: bytes, stub: bytes) -> bool:
    """Whether an edited stub has new code. Comments, docstrings and empty stubs do not count."""
    try:
        return bool(_code_in(edited) - _code_in(stub))
    except (SyntaxError, ValueError, RecursionError):
        return True


def _code_in(module: bytes) -> set[str]:
    statements = [node for node, _ in source.parse(module)]
    return {
        source.bare_code(node)
        for node in statements
        if not (source.is_text(node) or is_unwritten(node))
    }


def _holds(name: str, data: bytes, files: Files, solution: Definition) -> bool:
    """Whether a file that is no stub holds this solution, or another one for the same task."""
    keyword = "class" if isinstance(solution, ast.ClassDef) else "def"
    text = _squeezed(data.decode(errors="replace"))
    if f"{keyword}{solution.name}" not in text:
        return False
    if name.endswith(".py") and _defines_with_code(data, solution.name):
        return True
    # It may be a patch, a notebook or a page of notes.
    stubs = [files[n] for n in files if n.startswith("student/") and n.endswith(".py")]
    public = _squeezed(b"".join(stubs).decode(errors="replace"))
    lines = {_squeezed(line) for line in source.bare_code(solution).splitlines()[1:]}
    secret = [line for line in lines if line not in public]
    return 2 * sum(line in text for line in secret) > len(secret)


def _defines_with_code(data: bytes, name: str) -> bool:
    try:
        statements = [node for node, _ in source.parse(data)]
    except (SyntaxError, ValueError, RecursionError):
        return True
    return any(
        isinstance(node, Definition) and node.name == name and not is_unwritten(node)
        for node in statements
    )


def _squeezed(text: str) -> str:
    """Without what two copies of one line of code may differ in."""
    return "".join(text.split()).translate(str.maketrans("", "", "\"'\\()"))
