"""Write exercises as a course, with a question for each test file, and say what was done."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.course.errors import CourseError, Invalid
from grader.publish.handout import Files
from grader.publish.moving_in.exercises import Exercise, exercises_in
from grader.publish.moving_in.questions import Question, files_of, questions_of, unused
from grader.publish.moving_in.reading import read_source
from grader.publish.new import STUBS, readme
from grader.record import points
from grader.reports.case_file import to_yaml
from grader.reports.text import count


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
        folder = unused(_name_of(exercise, path), {n.partition("/")[0] for n in course.files})
        files = files_of(exercise, folder)
        clashes = [name for name, data in files.items() if course.files.get(name, data) != data]
        if clashes:
            name = clashes[0].removeprefix("reference/")
            left_out.append(f"{exercise.folder}: Another exercise has its own {name}. Rename one.")
        elif found := list(questions_of(exercise, folder, {q.id for q in questions}, left_out)):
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
