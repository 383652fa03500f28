"""The stubs of a course's questions, and of no others: written ones, or made from the solutions."""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course import source
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.outline import is_unwritten, outline
from grader.course.packaged import DATA, ROOT, own_folder
from grader.course.solutions import (
    defines,
    is_ours,
    name_of,
    read_module,
    read_modules,
    solutions_folder,
    tested,
)
from grader.course.source import Block, Definition, Modules, Name
from grader.files import folder_files
from grader.grading.check import Check

INSTALLED = ROOT / "student"


def stub_sources(course: Course[Check], given: Path | None = None) -> dict[str, bytes]:
    """The files of `student/`. `given` replaces the course's own folder of that name."""
    own = given or own_folder(course.path, "student")
    written: dict[Path, list[Name] | None] = {own: []} if own else {}
    solved: dict[Path, list[Name]] = {}
    for question in course.files:
        names, solutions = tested(course, question), solutions_folder(course, question)
        folders = [*filter(None, (own, _written_for(course, question)))]
        adapted = own and course.settings.interface != "default" and course.home(question) is course
        if folders and (names is None or adapted):
            written[folders[0 if course.home(question) is course else -1]] = None
            continue
        for name in _public(solutions) if names is None else names:
            if folder := next((folder for folder in folders if defines(folder, name)), None):
                if (listed := written.setdefault(folder, [])) is not None:
                    listed.append(name)
            elif solutions and defines(solutions, name):
                read_module(solutions / f"{name[0]}.py")  # To report a syntax error.
                solved.setdefault(solutions, []).append(name)
    files: dict[str, bytes] = {}
    others = cache(partial(_tested_nearby, course))  # It reads many cases, so only if needed.
    for folder, asked in written.items():
        _add(files, _cut(folder, asked, others), folder)
    for folder, asked in solved.items():
        made = outline(read_modules(folder), asked)
        _add(files, {f"{name}.py": source.render(blocks) for name, blocks in made.items()}, folder)
    return files


@contextmanager
def as_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A temporary folder that holds them, to be graded."""
    with TemporaryDirectory() as temporary:
        (folder := Path(temporary, "student")).mkdir()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        yield folder


def _written_for(course: Course[Check], question: str) -> Path | None:
    theirs = own_folder(course.home(question).path, "student")
    names = tested(course, question)
    if theirs and all(defines(theirs, name) for name in names or ()):
        return theirs
    return INSTALLED if is_ours(course, question) and INSTALLED.is_dir() else theirs


def _public(solutions: Path | None) -> list[Name]:
    """For a kind of case that does not say what it tests."""
    return [
        (module, node.name)
        for module, blocks in (read_modules(solutions) if solutions else {}).items()
        for node, _ in blocks
        if isinstance(node, Definition) and "_" not in (module[0], node.name[0])
    ]


def _tested_nearby(course: Course[Check]) -> set[Name]:
    """What our cases test, and those that lie beside this course's, chosen or not."""
    names: set[Name] = set()
    for home in {course, *map(course.home, course.files)}:
        paths = {*home.path.parent.glob("*/*.y*ml"), *(DATA / "test_cases").glob("*/*.y*ml")}
        for path in paths:
            with suppress(Exception):  # A neighbour need not be a sound case.
                ours = path.is_relative_to(DATA / "test_cases")
                case = home.read_case(path, DATA / "layouts" if ours else home.layouts)
                names.update(map(name_of, case.functions()))
    return names


def _cut(
    folder: Path, asked: list[Name] | None, others: Callable[[], set[Name]]
) -> dict[str, bytes]:
    """Only the empty stubs of other questions go, with the imports and files that they leave idle."""
    files, modules = folder_files(folder), read_modules(folder)
    if asked is None:
        return files
    spare = {
        (module, node.name)
        for module, blocks in modules.items()
        for node, _ in blocks
        if isinstance(node, Definition) and is_unwritten(node)
    } - set(asked)
    if not spare or not (spare := spare & others()):
        return files
    theirs = {name for name in source.needed(modules, spare) if _is_import(modules, name)}
    idle = spare | theirs
    staying = {(module, name) for module in modules for name in source.names_in(modules[module])}
    # A file that loses all its stubs takes along the imports that were there for the student.
    emptied = {module for module, _ in spare} - {
        name[0] for name in staying - spare if not _is_import(modules, name)
    }
    roots = {name for name in staying - idle if name[0] not in emptied}
    for module, blocks in modules.items():
        loose = (node for node, _ in blocks if not source.bound(node))
        roots.update(name for node in loose for name in source.needs(module, node, set()))
    idle -= (live := source.needed(modules, roots))
    for module, blocks in modules.items():
        gone = {name for owner, name in idle if owner == module}
        if module in emptied and not any(owner == module for owner, _ in live):
            del files[f"{module}.py"]
        elif gone & source.names_in(blocks):
            files[f"{module}.py"] = source.render(_without(blocks, gone))
    return files


def _without(blocks: list[Block], gone: set[str]) -> list[Block]:
    return source.kept(blocks, lambda name: name not in gone)


def _is_import(modules: Modules, name: Name) -> bool:
    """Whether it is only imported, be it under an `if`."""
    nodes = [node for node, _ in modules[name[0]] if name[1] in source.bound(node)]
    inner = [one for node in nodes for one in (node.body if isinstance(node, ast.If) else [node])]
    return all(isinstance(node, source.Import) for node in inner)


def _add(files: dict[str, bytes], more: Mapping[str, bytes], folder: Path) -> None:
    for name, data in more.items():
        if files.setdefault(name, data) == data or not name.endswith(".py"):
            continue
        try:
            first, second = source.parse(files[name]), source.parse(data)
        except (SyntaxError, ValueError):
            message = "Its stubs cannot be joined with the course's. Correct the syntax of both."
            raise CourseError.at(folder / name, None, message) from None
        if source.names_in(second) - source.names_in(first):
            files[name] = source.render(source.joined(first, second))
