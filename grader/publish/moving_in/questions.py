"""Make a question of each test file of an exercise, and try it out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.suites import Suite, settled
from grader.kinds.tests.files import reached_files
from grader.kinds.tests.uses import names_used
from grader.publish.handout import Files
from grader.publish.moving_in import code
from grader.publish.moving_in.exercises import Exercise
from grader.publish.moving_in.packages import package_stubs
from grader.publish.moving_in.reading import top_of
from grader.publish.stubs import as_folder
from grader.record import points
from grader.reports.case_file import to_yaml
from grader.reports.text import count

RESERVED = ("reference", "student", "text", "docs", "layouts")
WEIGHT = re.compile(rb"(?m)^[^#\n]*\b(weight|partial_credit|leaderboard) *\(")
TRIAL_PLACE = r"^.*(case|course)\.yaml[^ ]* (line \d+: )?"
"""The start of an error in the trial's files, which the instructor never sees."""
PLACEHOLDER = b"""
class Unwritten(Exception):
    def __init__(self, *arguments, **keywords):
        raise NotImplementedError

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return Unwritten
"""
"""It takes the place of a missing solution while the tests are counted."""


class Question(NamedTuple):
    id: str
    case_file: str
    keys: dict[str, object]
    points: float
    summary: str
    faults: Sequence[str]


def unused(name: str, taken: set[str]) -> str:
    """A name that suits a question and a folder."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-_") or "tests"
    refused = {other.lower() for other in (*taken, *RESERVED)}
    unique = name
    number = 1
    while unique.lower() in refused:
        number += 1
        unique = f"{name}-{number}"
    return unique


def files_of(exercise: Exercise, folder: str) -> Files:
    files = {f"{folder}/{name}": data for name, data in exercise.beside.items()}
    solved = exercise.given | exercise.solutions
    files |= {f"reference/{name}": data for name, data in solved.items()}
    if any("/" in name and name.endswith(".py") for name in _written(exercise)):
        stubs = package_stubs(_written(exercise), exercise.given)
        files |= {f"student/{name}": data for name, data in stubs.items()}
    if exercise.text:
        text = re.sub(r"\A# .*", f"## {folder}", exercise.text)
        files[f"{folder}/question.md"] = f"{text}\n".encode()
    return files


def _written(exercise: Exercise) -> Files:
    """The solutions' files that belong to the modules which students write."""
    return {
        name: data for name, data in exercise.solutions.items() if top_of(name) in exercise.modules
    }


def questions_of(
    exercise: Exercise, folder: str, taken: set[str], left_out: list[str]
) -> Iterator[Question]:
    for test in exercise.tests:
        name = folder
        if len(exercise.tests) > 1:
            name = re.sub(r"^test_?|_tests?$", "", PurePosixPath(test).stem)
            if name in taken:
                name = f"{folder}-{name}"
        id = unused(name, taken)
        keys = _case_keys(exercise, test)
        try:
            suite = _tried(exercise, keys)
        except CourseError as error:
            reason = str(error).replace(f"{test} ", "It ", 1)
            left_out.append(f"{PurePosixPath(exercise.folder, test)}: {reason}")
            continue
        taken.add(id)
        members = suite.members()
        worth = points(sum(member.weight for member in members))
        if _has_weights(exercise, exercise.tests) and not _has_weights(exercise, [test]):
            worth = 0
        summary = f"{id}: {test}, {count(len(members), 'test')}, {count(worth, 'point')}"
        if hidden := sum(member.case.hidden for member in members):
            summary += f", {hidden} hidden"
        if "hidden" in keys:
            summary += f", as {_answers_among_helpers(exercise, test)} seems to hold a solution"
        faults = suite.faults()
        if exercise.unsolved:
            faults = ()
        stem = "tests"
        if len(exercise.tests) > 1:
            stem = id
        yield Question(id, f"{folder}/{stem}.yaml", keys, worth, summary, faults)


def _case_keys(exercise: Exercise, test: str) -> dict[str, object]:
    keys: dict[str, object] = {"kind": "tests", "file": test}
    if exercise.visibility not in ("", "visible"):
        keys["visibility"] = exercise.visibility
    if _answers_among_helpers(exercise, test):
        keys["hidden"] = True
        keys.setdefault("visibility", "visible")
    return keys


def _code_for(exercise: Exercise, tests: Sequence[str]) -> Files:
    """These test files and their helpers."""
    files: Files = {}
    for test in tests:
        files |= reached_files(test, (), [*exercise.beside], exercise.beside.__getitem__)
    return {name: data for name, data in files.items() if name.endswith(".py")}


def _answers_among_helpers(exercise: Exercise, test: str) -> str:
    """A file of the tests that has its own solution to compare with. Students must not get it."""
    solved = _tested_names(exercise)
    for name, data in _code_for(exercise, [test]).items():
        if name in exercise.given:
            continue
        is_named_so = re.search("solution|correct|reference", PurePosixPath(name).stem.lower())
        if solved & code.defined_by(data) or (name != test and is_named_so):
            return name
    return ""


def _tested_names(exercise: Exercise) -> set[str]:
    """The functions and classes that the tests surely take from students."""
    scripts = [data for name, data in exercise.solutions.items() if name.endswith(".py")]
    solved = {name for data in scripts for name in code.defined_by(data)}
    names: set[str] = set()
    for data in _code_for(exercise, exercise.tests).values():
        for module in exercise.modules:
            used = set(names_used(code.nodes_of(data), module))
            is_sure = module in code.imported_by([data]) and b"import *" not in data
            if not is_sure:
                used &= solved
            names |= used
    return names


def _has_weights(exercise: Exercise, tests: Sequence[str]) -> bool:
    codes = _code_for(exercise, tests).values()
    return any(b"gradescope_utils" in data for data in codes) and any(map(WEIGHT.search, codes))


def _tried(exercise: Exercise, keys: dict[str, object]) -> Suite:
    """The case as it is settled in a course of its own, where its tests run confined."""
    files = files_of(exercise, "trial")
    files |= {f"reference/{module}.py": PLACEHOLDER for module in exercise.unsolved}
    files["trial/case.yaml"] = to_yaml(keys).encode()
    settings = {"questions": [{"id": "trial", "points": 1}], "given": [*exercise.given]}
    files["course.yaml"] = to_yaml(settings).encode()
    with as_folder(files, "course") as folder:
        try:
            course = Course[Check](folder / "course.yaml")
            suite = settled(course, course.questions[0], course.files["trial"][0].path)
        except CourseError as error:
            raise CourseError(re.sub(TRIAL_PLACE, "", str(error))) from None
    assert suite
    refused = [fault for fault in suite.faults() if "PermissionError" in fault]
    if len(refused) == len(suite.members()) and b"subprocess" in files[f"trial/{keys['file']}"]:
        raise CourseError("Its tests start programs, which is not allowed. Use `kind: program`.")
    return suite
