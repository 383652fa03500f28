"""Choose the questions and cases to grade, and work out what each is worth."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.errors import CourseError, choose_from
from grader.course.load import SUFFIXES, CaseFile, Course
from grader.course.model import Question
from grader.grading.check import Check


class Item(NamedTuple):
    id: str
    path: Path
    case: Check
    share: float
    """Its part of the points that the question's cases without points of their own share."""


class Part(NamedTuple):
    """A question, with the cases that were chosen of it."""

    question: Question
    items: list[Item]


def select(
    course: Course[Check], questions: Sequence[str] = (), cases: Sequence[str] = ()
) -> list[Part]:
    """Everything, or the given questions and cases. A case is an id, a bare name or a file."""
    named = [course.question(name).id for name in questions]
    chosen: dict[str, list[CaseFile]] = {}
    bare = False
    for name in cases:
        bare |= "/" not in name or name.lower().endswith(SUFFIXES)
        for question, file in _find(course, name, named):
            chosen.setdefault(question, []).append(file)
    # With -q, a bare case name picks from those questions.
    whole = [q for q in named if q not in chosen] if cases else named or list(course.files)
    chosen |= {question: course.files[question] for question in whole if not bare}
    return [_part(course, q, chosen[q.id]) for q in course.questions if q.id in chosen]


def _find(course: Course[Check], name: str, named: list[str]) -> list[tuple[str, CaseFile]]:
    path = Path(name)
    if path.suffix.lower() in SUFFIXES and path.is_file():
        return [_from_file(course, path, named)]
    question, _, stem = name.replace("\\", "/").rpartition("/")
    within = [course.question(question).id] if question else named or list(course.files)
    files = [(q, file) for q in within for file in course.files[q]]
    if found := [(q, file) for q, file in files if stem in (file.path.stem, file.path.name)]:
        return found
    if not files:
        raise CourseError(f"There is no case '{name}', as that question is marked by hand.")
    visible = [file.id for _, file in files if not course.case(file.path).hidden]
    fix = choose_from(name, visible) if visible else "The cases there are hidden. Use -q."
    raise CourseError(f"There is no case '{name}'. {fix}")


def _from_file(course: Course[Check], path: Path, named: list[str]) -> tuple[str, CaseFile]:
    for question in named or course.files:
        for file in course.files[question]:
            if file.path == path.resolve():
                return question, file
    case = course.case(path)
    guesses = (
        case.question,
        *named[:1],
        case.usual_question(),
        path.resolve().parent.name,
    )
    known = [guess for guess in guesses if guess in course.files]
    if not case.question and not known:
        message = (
            f"Add a line that says what it tests, such as `question: {course.questions[0].id}`."
        )
        raise CourseError.at(path, None, message)
    question = course.question(case.question or known[0]).id
    return question, CaseFile(f"{question}/{path.stem}", path)


def _part(course: Course[Check], question: Question, files: list[CaseFile]) -> Part:
    if question.manual:
        return Part(question, [])
    worth = [course.case(file.path).points for file in course.files[question.id]]
    shared = question.points - sum(points or 0 for points in worth)
    sharers = worth.count(None)
    if shared < -1e-9 or (shared > 1e-9 and not sharers):
        raise CourseError.at(
            course.path,
            course.line_of(question),
            f"'{question.id}' is worth {question.points:g} points, but its cases add up to "
            f"{question.points - shared:g}. Change one or the other. To make the whole question "
            "worth more or less, leave `points` as it was and add `scale_to`.",
        )
    items = []
    for file in dict.fromkeys(files):
        case = course.case(file.path)
        share = max(shared, 0) / max(sharers, 1) if case.points is None else 0
        items.append(Item(file.id, file.path, case, share))
    return Part(question, sorted(items, key=_runs_last))


def _runs_last(item: Item) -> bool:
    try:
        return bool(item.case.runs_last())
    except Exception:  # Grading meets it again, and reports it.
        return False
