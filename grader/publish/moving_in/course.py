"""Write exercises as a course, with a question for each test file, and say what was done."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.course.errors import CourseError, Invalid
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.suites import Suite, settled
from grader.kinds.tests.files import reached_files
from grader.publish.handout import Files
from grader.publish.moving_in import code
from grader.publish.moving_in.exercises import Exercise, exercises_in
from grader.publish.moving_in.packages import package_stubs
from grader.publish.moving_in.reading import read_source
from grader.publish.new import STUBS, readme
from grader.publish.stubs import as_folder
from grader.record import points
from grader.reports.case_file import to_yaml
from grader.reports.text import count

RESERVED = ("reference", "student", "text", "docs", "layouts")
WEIGHT = re.compile(rb"(?m)^[^#\n]*\b(weight|partial_credit|leaderboard) *\(")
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


class NewCourse(NamedTuple):
    files: Files
    done: list[str]
    to_do: list[str]


def course_from(path: Path) -> NewCourse:
    """Raises `CourseError` if no test file can become a question."""
    course = NewCourse(readme(STUBS), [], [])
    left_out: list[str] = []
    exercises = _chosen(path, left_out)
    questions: list[Question] = []
    kept = []
    for exercise in exercises:
        folder = _unused(_name_of(exercise, path), {n.partition("/")[0] for n in course.files})
        files = _files_of(exercise, folder)
        if clashes := [
            name for name in files if course.files.get(name, files[name]) != files[name]
        ]:
            name = clashes[0].removeprefix("reference/")
            left_out.append(f"{exercise.folder}: Another exercise has its own {name}. Rename one.")
        elif found := list(_questions(exercise, folder, {q.id for q in questions}, left_out)):
            course.files.update(files)
            course.files.update({q.case_file: to_yaml(q.keys).encode() for q in found})
            questions += found
            kept.append(exercise)
    if not questions:
        raise CourseError.at(path, None, "No test file can be used.\n" + "\n".join(left_out))
    course.files["course.yaml"] = _course_file(path.resolve().stem, questions, kept)
    course.done.extend(_account(questions, kept, left_out))
    course.to_do.extend(_steps(questions, kept))
    return course


def _chosen(path: Path, left_out: list[str]) -> list[Exercise]:
    """Only an autograder may come without its solutions."""
    try:
        exercises = list(exercises_in(read_source(path)))
    except Invalid as error:
        raise CourseError.at(path, None, str(error)) from None
    if not exercises:
        message = "It has no Python test file. Name each as test_NAME.py or NAME_test.py."
        raise CourseError.at(path, None, message)
    chosen = []
    for exercise in exercises:
        if exercise.modules and (exercise.is_autograder or not exercise.unsolved):
            chosen.append(exercise)
            continue
        cause = "It is not clear which files the students write."
        if exercise.unsolved:
            cause = f"The tests import {', '.join(exercise.unsolved)}, which is not there."
        folder = PurePosixPath(exercise.folder, "solution")
        tests = PurePosixPath(exercise.folder, exercise.tests[0])
        left_out.append(f"{tests}: {cause} Put the solutions in a folder {folder}.")
    return chosen


def _name_of(exercise: Exercise, path: Path) -> str:
    if len(exercise.modules) == 1 and not exercise.folder:
        return min(exercise.modules)
    return PurePosixPath(exercise.folder).name or path.resolve().stem


def _unused(name: str, taken: set[str]) -> str:
    """A name that suits a question and a folder."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-_") or "tests"
    refused = {other.lower() for other in (*taken, *RESERVED)}
    unique = name
    number = 1
    while unique.lower() in refused:
        number += 1
        unique = f"{name}-{number}"
    return unique


def _files_of(exercise: Exercise, folder: str) -> Files:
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
        name: data
        for name, data in exercise.solutions.items()
        if name.partition("/")[0].removesuffix(".py") in exercise.modules
    }


def _questions(
    exercise: Exercise, folder: str, taken: set[str], left_out: list[str]
) -> Iterator[Question]:
    for test in exercise.tests:
        name = folder
        if len(exercise.tests) > 1:
            name = re.sub(r"^test_?|_tests?$", "", PurePosixPath(test).stem)
            if name in taken:
                name = f"{folder}-{name}"
        id = _unused(name, taken)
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


def _code_for(exercise: Exercise, test: str) -> Files:
    files = reached_files(test, (), [*exercise.beside], exercise.beside.__getitem__)
    return {name: data for name, data in files.items() if name.endswith(".py")}


def _answers_among_helpers(exercise: Exercise, test: str) -> str:
    """A file of the tests that has its own solution to compare with. Students must not get it."""
    scripts = [data for name, data in exercise.solutions.items() if name.endswith(".py")]
    solved = {name for data in scripts for name in code.defined_by(data)}
    for name, data in _code_for(exercise, test).items():
        if name in exercise.given:
            continue
        is_named_so = re.search("solution|correct|reference", PurePosixPath(name).stem.lower())
        if solved & code.defined_by(data) or (name != test and is_named_so):
            return name
    return ""


def _has_weights(exercise: Exercise, tests: Sequence[str]) -> bool:
    codes = [data for test in tests for data in _code_for(exercise, test).values()]
    return any(b"gradescope_utils" in data for data in codes) and any(map(WEIGHT.search, codes))


def _tried(exercise: Exercise, keys: dict[str, object]) -> Suite:
    """The case as it is settled in a course of its own, where its tests run confined."""
    files = _files_of(exercise, "trial")
    files |= {f"reference/{module}.py": PLACEHOLDER for module in exercise.unsolved}
    files["trial/case.yaml"] = to_yaml(keys).encode()
    settings = {"questions": [{"id": "trial", "points": 1}], "given": [*exercise.given]}
    files["course.yaml"] = to_yaml(settings).encode()
    with as_folder(files, "course") as folder:
        try:
            course = Course[Check](folder / "course.yaml")
            suite = settled(course, course.questions[0], course.files["trial"][0].path)
        except CourseError as error:
            raise CourseError(re.sub(r"^.*case\.yaml[^ ]* (line \d+: )?", "", str(error))) from None
    assert suite
    refused = [fault for fault in suite.faults() if "PermissionError" in fault]
    if len(refused) == len(suite.members()) and b"subprocess" in files[f"trial/{keys['file']}"]:
        raise CourseError("Its tests start programs, which is not allowed. Use `kind: program`.")
    return suite


def _course_file(title: str, questions: Sequence[Question], kept: Sequence[Exercise]) -> bytes:
    in_folder = Counter(question.case_file.partition("/")[0] for question in questions)
    listed = []
    for question in questions:
        entry: dict[str, object] = {"id": question.id, "points": question.points}
        folder = question.case_file.partition("/")[0]
        if folder != question.id or in_folder[folder] > 1:
            entry["cases"] = [question.case_file]
        listed.append(entry)
    settings = {"title": title, "given": _given(kept), "requirements": _libraries(kept)}
    stated = {key: value for key, value in settings.items() if value}
    return to_yaml({**stated, "questions": listed}).encode()


def _given(exercises: Sequence[Exercise]) -> list[str]:
    return sorted({name for exercise in exercises for name in exercise.given})


def _libraries(exercises: Sequence[Exercise]) -> list[str]:
    return list(dict.fromkeys(line for exercise in exercises for line in exercise.libraries))


def _account(
    questions: Sequence[Question], kept: Sequence[Exercise], left_out: Sequence[str]
) -> Iterator[str]:
    total = count(points(sum(question.points for question in questions)), "point")
    yield f"It has {count(len(questions), 'question')}, worth {total}:"
    yield from (f"  {question.summary}" for question in questions)
    modules = sorted({module for exercise in kept for module in exercise.modules})
    yield f"Students write: {', '.join(modules)}."
    if given := _given(kept):
        yield f"Students are given: {', '.join(given)}."
    if libraries := _libraries(kept):
        yield f"It needs these libraries: {', '.join(libraries)}."
    for wrapper in sorted({exercise.wrapper for exercise in kept} - {""}):
        yield f"In the course's copies, the tests import NAME where they imported {wrapper}.NAME."
    if any(exercise.is_autograder for exercise in kept):
        yield "run_autograder and setup.sh were read, and not run. Nothing else that they do is kept."
    if left_out:
        yield "These were left out:"
        yield from (f"  {reason}" for reason in left_out)


def _steps(questions: Sequence[Question], kept: Sequence[Exercise]) -> Iterator[str]:
    if missing := [f"{module}.py" for exercise in kept for module in exercise.unsolved]:
        yield f"Put your solution in the course's folder `reference`: {', '.join(missing)}"
    for question in questions:
        yield from (f"{question.case_file}: {fault}" for fault in question.faults)
