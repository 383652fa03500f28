"""The files that a student starts with: the stubs of a course's questions, and what it gives.

A stub that someone wrote is used as it is. Any other is made from the solution.
"""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.course import source
from grader.course.errors import CourseError
from grader.course.given import Given, given_by
from grader.course.load import Course
from grader.course.markers import has_markers
from grader.course.modules import with_imports
from grader.course.outline import WIDTH, Sentences, outline
from grader.course.packaged import own_folder
from grader.course.rules import rule_sentences
from grader.course.solutions import (
    all_tested,
    defines,
    read_module,
    read_modules,
    solutions_folder,
    stub_folders,
    tested,
)
from grader.course.source import Modules, Name
from grader.grading.check import Check
from grader.publish.starter import starter_code
from grader.publish.trimming import tested_nearby, trimmed


class Origins(NamedTuple):
    """Where a course's stubs come from."""

    written: dict[Path, list[Name]]
    """Each folder of written stubs, with the tested names that it provides."""
    whole: set[Path]
    """Those of them of which all is kept, as we cannot tell which parts the questions need."""
    solved: dict[Path, list[Name]]
    """Each folder of solutions, with the tested names whose stubs are made from it."""


def stub_sources(
    course: Course[Check], stubs: Path | None = None, sentences: Sentences | None = None
) -> dict[str, bytes]:
    """The files of a hand-out's `student` folder, by their paths in it.

    `stubs` stands in for the course's own folder of that name. The `sentences` are added to the
    docstrings of stubs that are made from a solution.
    """
    given = given_by(course)
    found = origins(course, stubs)
    told = _with_rules(course, sentences or {})
    files: dict[str, bytes] = {}
    for folder, names in found.written.items():
        written = trimmed(folder, names, course, keep_all=folder in found.whole)
        _merge(files, written, folder)
    for folder, names in found.solved.items():
        _merge(files, _from_solutions(course, folder, names, given, told), folder)
    kept = {name: data for name, data in files.items() if not given.replaces(name)}
    return kept | dict(given.files)


def origins(course: Course[Check], stubs: Path | None = None) -> Origins:
    """Decide, for each thing that the course tests, which folder its stub comes from."""
    found = Origins({}, set(), {})
    own = stubs or own_folder(course.path, "student")
    if own:
        found.written[own] = []
    for question in course.files:
        folders = stub_folders(course, question, stubs)
        names = tested(course, question)
        # Under another interface, the course's own stubs go by other names than its cases use.
        is_renamed = course.settings.interface != "default" and course.home(question) is course
        if names is None or (own and is_renamed):
            folder = _whole_folder(course, question, folders)
            found.written.setdefault(folder, [])
            found.whole.add(folder)
            continue
        solutions = solutions_folder(course, question)
        for name in names:
            holders = [folder for folder in folders if defines(folder, name)]
            if holders:
                found.written.setdefault(holders[0], []).append(name)
            elif solutions and defines(solutions, name):
                found.solved.setdefault(solutions, []).append(name)
    return found


def _whole_folder(course: Course[Check], question: str, folders: list[Path]) -> Path:
    if not folders:
        message = (
            f"The question '{question}' needs a written stub, because its kind of case does not "
            "say what it tests. Put the stub in a folder `student` beside the course file, or "
            "give the kind a method `functions`."
        )
        raise CourseError.at(course.home(question).path, None, message)
    if course.home(question) is course:
        return folders[0]
    return folders[-1]


def _from_solutions(
    course: Course[Check], folder: Path, names: list[Name], given: Given, sentences: Sentences
) -> dict[str, bytes]:
    for module, _ in names:
        read_module(folder / f"{module}.py")  # This reports a syntax error, with its line.
    modules = read_modules(folder)
    solutions = {name: modules[name] for name in modules if not given.replaces(f"{name}.py")}
    given_modules = {name.removesuffix(".py").partition("/")[0] for name in given.names}
    made = outline(solutions, names, given_modules, sentences)
    files = {f"{module}.py": source.render(blocks) for module, blocks in made.items()}
    marked = _marked_modules(folder, names, solutions)
    tested_anywhere = set(names)
    if marked:  # This reads many cases.
        tested_anywhere |= tested_nearby(course) | set(all_tested(course))
    for module in marked:
        asked = [name for owner, name in names if owner == module]
        secret = [name for owner, name in tested_anywhere if owner == module]
        path = folder / f"{module}.py"
        files[path.name] = starter_code(path, solutions, asked, secret, sentences)
    for module, name in names:
        if not name and sentences.get(module) and f"{module}.py" in files:
            files[f"{module}.py"] = _with_note(files[f"{module}.py"], sentences[module])
    return files


def _marked_modules(folder: Path, names: list[Name], solutions: Modules) -> list[str]:
    """The tested modules, and those that they import, that have lines marked as the solution."""
    paths = with_imports(folder, [f"{module}.{name}" for module, name in names])
    modules = {path.stem for path in paths} | {module for module, _ in names}
    return sorted(name for name in modules & solutions.keys() if has_markers(folder / f"{name}.py"))


def _with_note(script: bytes, sentences: Sequence[str]) -> bytes:
    """A script has no function whose docstring could say this, so a comment does."""
    text = " ".join(script.decode().split())
    new = " ".join(sentence for sentence in sentences if sentence not in text)
    comment = "".join(f"# {line}\n" for line in textwrap.wrap(new, WIDTH - 2))
    if not comment:
        return script
    if script.startswith(b"#!"):
        first, _, rest = script.partition(b"\n")
        return first + f"\n{comment}".encode() + rest
    return f"{comment}\n".encode() + script


def _with_rules(course: Course[Check], sentences: Sentences) -> Sentences:
    """The sentences, with each question's rules of method for all that it tests."""
    told = {name: list(sentences[name]) for name in sentences}
    for question in course.questions:
        rules = rule_sentences(question)
        if not rules:
            continue
        for name in tested(course, question.id) or ():
            known = told.setdefault(".".join(filter(None, name)), [])
            known += [rule for rule in rules if rule not in known]
    return told


def _merge(files: dict[str, bytes], more: Mapping[str, bytes], folder: Path) -> None:
    """Add the files from `folder`. Two modules of one name become one, and the earlier one leads."""
    for name, data in more.items():
        if name not in files:
            files[name] = data
        elif name.endswith(".py") and files[name] != data:
            files[name] = _joined(files[name], data, folder / name)


def _joined(earlier: bytes, later: bytes, path: Path) -> bytes:
    try:
        first = source.parse(earlier)
        second = source.parse(later)
    except (SyntaxError, ValueError):
        message = "Its stubs cannot be joined with the course's. Correct the syntax of both."
        raise CourseError.at(path, None, message) from None
    if source.names_in(second) <= source.names_in(first):
        return earlier
    return source.render(source.joined(first, second))


@contextmanager
def as_folder(files: Mapping[str, bytes], name: str = "student") -> Iterator[Path]:
    """A temporary folder of that name which holds these files."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, name)
        folder.mkdir()
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
        yield folder
