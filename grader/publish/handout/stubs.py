"""A hand-out's `student` folder, which must hold only stubs and given files."""

import ast
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.assignment import grade, job_for
from grader.course.errors import CourseError
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.markers import refuse_marked
from grader.course.notebooks import file_of, notebooks_in
from grader.course.outline import Sentences, is_unwritten
from grader.course.packaged import beside, own_folder
from grader.course.solutions import all_tested, name_of, read_modules
from grader.files import folder_files
from grader.grading.check import Check, ReferenceCheck
from grader.grading.parts import Item, Part
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.trial import refuse_unusable
from grader.publish.stubs import as_folder, origins, stub_sources
from grader.publish.trimming import tested_nearby
from grader.record import Result

PUT_BACK = "Put the stubs back, or name their folder with --stubs."
MOVE = "Move it out of this folder."


def starting_files(course: Course[Check], parts: Sequence[Part], stubs: Path | None) -> Files:
    """The stubs, once it is also certain that right code can pass these parts with them."""
    files = stub_files(course, stubs)
    in_folder = {name.removeprefix("student/"): data for name, data in files.items()}
    refuse_unusable(course, parts, in_folder)
    return files


def stub_files(course: Course[Check], stubs: Path | None = None) -> Files:
    """The files, once it is certain that they give no solution away."""
    files = stub_sources(course, stubs, _sentences(course, stubs))
    place = stubs or own_folder(course.path, "student") or course.path.with_name("student")
    _require_stubs(files, place, is_named=stubs is not None)
    for home in course.homes():
        _refuse_copies(folder_files(place), beside(home.path, "reference"), place)
    found = origins(course, stubs)
    for folder in found.written:
        for name, data in folder_files(folder).items():
            if name in files:
                why = "it would be handed out as it is. Keep the marked file in `reference` only."
                refuse_marked(folder / name, data, why)
        _refuse_strays(course, folder, is_whole=folder in found.whole)
    with as_folder(files) as folder:
        _refuse_solved(course, folder, place)
    return {f"student/{name}": data for name, data in files.items()}


def _sentences(course: Course[Check], stubs: Path | None) -> Sentences:
    """What the cases demand of each function whose stub is made from its solution."""
    made = {name for names in origins(course, stubs).solved.values() for name in names}
    job = job_for(course.reference or course.path.parent, course)
    sentences: dict[str, list[str]] = {}
    for question, items in select(course):
        for item in items:
            functions = item.case.functions()
            if made.isdisjoint(map(name_of, functions)):
                continue
            if not (isinstance(item.case, ReferenceCheck) and item.case.uses_reference()):
                continue
            with job.reference(question, item) as reference:
                reference.inputs(item.case, job.seed, item.path.stem)
                new = item.case.stub_sentences(reference)
            if not isinstance(new, Mapping):
                new = {functions[0]: new}
            for function, its_own in new.items():
                known = sentences.setdefault(function, [])
                known += [sentence for sentence in its_own if sentence not in known]
    return sentences


def _require_stubs(files: Files, place: Path, is_named: bool) -> None:
    has_code = any(name.endswith((".py", ".ipynb")) for name in files)
    if not has_code or (is_named and not (any(place.glob("*.py")) or notebooks_in(place))):
        message = (
            "There are no stubs, and no solutions to make them from. Put the solutions in the "
            "folder `reference` beside the course file, or name the stubs' folder with --stubs."
        )
        raise CourseError.at(place, None, message)


def _refuse_copies(files: Files, reference: Path, place: Path) -> None:
    """Grading the stubs would never load a solution that was saved under another name."""
    solutions = folder_files(reference)
    originals = {tuple(data.split()): name for name, data in solutions.items()}
    asked: set[bytes] = set()
    for name in solutions.keys() & files.keys():
        asked |= _defined(solutions[name]) & _defined(files[name])
    for name, data in files.items():
        original = originals.get(tuple(data.split()), name)
        if original != name and b"def " in data:
            raise CourseError.at(place / name, None, f"It is the solution {original}. {PUT_BACK}")
        twice = _defined(data) & asked
        if twice and name not in solutions:
            message = f"It defines {min(twice).decode()} too, so it may be a solution. {MOVE}"
            raise CourseError.at(place / name, None, message)


def _defined(code: bytes) -> set[bytes]:
    """Top-level functions and classes. A notebook has each line in quotes."""
    return set(re.findall(rb'(?m)(?:^|")(?:def|class) +(\w+)', code))


def _refuse_strays(course: Course[Check], folder: Path, is_whole: bool) -> None:
    given = given_by(course)
    stubs = _stub_names(course, folder, is_whole)
    strays = [name for name in folder_files(folder) if not (name in stubs or given.replaces(name))]
    if strays:  # A file may be the stub of a question that was left out. Finding those is slow.
        left_out = {f"{module}.py" for module, _ in tested_nearby(course)}
        strays = [name for name in strays if name not in left_out]
    if strays:
        message = (
            f"These files are neither stubs nor given: {', '.join(strays[:10])}. Students would "
            "get them, and one may hold a solution or a hidden case. List each file that students "
            f"need under `given` in {course.path.name}, and move the others out of this folder."
        )
        raise CourseError.at(folder, None, message)


def _stub_names(course: Course[Check], folder: Path, is_whole: bool) -> set[str]:
    """The names of the files in which students write, for the grader or for a marker."""
    names = {"__init__.py"}
    names.update(file_of(folder / f"{module}.py").name for module, _ in all_tested(course))
    names.update(name for question in course.questions for name in question.files)
    for module, blocks in read_modules(folder).items():
        if any(isinstance(node, ast.FunctionDef) and is_unwritten(node) for node, _ in blocks):
            names.add(f"{module}.py")
    if is_whole:  # The cases do not name the files, so any that has a solution is a stub.
        for home in course.homes():
            solutions = folder_files(home.reference or folder)
            names.update(name for name in solutions if name.endswith(".py"))
    return names


def passed_by_chance(items: Sequence[Item], result: Result) -> set[str]:
    """The members of suites that stubs pass, as long as they fail at least as many of that suite.

    A test file often has a test that any code passes, such as one that looks for a docstring.
    """
    passed = {case.id for case in result.cases if case.status == "passed"}
    by_chance: set[str] = set()
    for path in {item.path for item in items if item.suite}:
        members = {item.id for item in items if item.path == path}
        if len(members & passed) <= len(members - passed):
            by_chance |= members & passed
    return by_chance


def _refuse_solved(course: Course[Check], folder: Path, place: Path) -> None:
    # A solution with one bug earns no points, so the cases tell more than the scores do.
    items = [item for part in select(course) if part.question.points for item in part.items]
    telling = {item.id for item in items if not item.case.passes_trivially()}
    result = grade(folder, course)
    by_chance = passed_by_chance(items, result)
    for case in result.cases:
        if case.id in by_chance:
            continue
        if case.status == "grader_error":
            raise CourseError.at(place, None, f"The stubs could not be checked. {case.message}")
        if case.score or (case.status == "passed" and case.id in telling):
            message = f"It holds solutions and not stubs: it passes {case.id}. {PUT_BACK}"
            raise CourseError.at(place, None, message)
