"""Choose the questions and cases to grade, and work out what each is worth."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.errors import CourseError, choose_from
from grader.course.load import SUFFIXES, CaseFile, Course
from grader.course.model import Question
from grader.course.packaged import beside
from grader.course.solutions import Solutions, solutions_to_ask
from grader.grading.check import Check
from grader.grading.contracts import Related, related_cases
from grader.grading.recorded import recording_path
from grader.grading.suites import Suite, settled

Chosen = dict[str, list[CaseFile]]
"""Cases, by the id of their question."""


class Item(NamedTuple):
    id: str
    path: Path
    case: Check
    share: float
    """Its part of the points that the question's cases without points of their own share."""
    related: tuple[Related, ...] = ()
    """The cases that decide its contract."""
    ruled: tuple[tuple[str, ...], ...] = ()
    """If its question has rules of method, what each of that question's cases tests."""
    suite: Suite | None = None
    """What its file holds, if the case is only one member of that."""
    home: Path = Path()
    """The folder of the course file whose Python files its case names."""
    solutions: Solutions | None = None
    """Those that it is judged against, if it uses any and they are at hand."""

    @property
    def file_id(self) -> str:
        """The id of its file, which is its own unless it is a member of a suite."""
        return f"{self.id.partition('/')[0]}/{self.path.stem}"

    @property
    def runs_last(self) -> bool:
        """A case with tiers rewards better work, so it counts only if the others pass."""
        try:
            return bool(self.case.thresholds())
        except Exception:  # Grading meets it again, and reports it.
            return False


class Part(NamedTuple):
    """A question, with the cases that were chosen of it."""

    question: Question
    items: list[Item]


def select(
    course: Course[Check], questions: Sequence[str] = (), cases: Sequence[str] = ()
) -> list[Part]:
    """Everything, or what is given. One of `questions` may be the name of a function.

    A case is an id, a bare name, a pattern for either, or a file.
    """
    named: Chosen = {}
    for name in questions:
        for question, files in _named(course, name).items():
            named.setdefault(question, []).extend(files)
    chosen: Chosen = {}
    bare = False
    for name in cases:
        question = _split(name)[0]
        bare |= not question or _is_pattern(question) or name.lower().endswith(SUFFIXES)
        for question, file in _find(course, name, named):
            chosen.setdefault(question, []).append(file)
    if not (questions or cases):
        chosen = course.files
    elif not bare:  # With -q, a bare case name picks from those questions.
        chosen = named | chosen
    return [_part(course, q, chosen[q.id]) for q in course.questions if q.id in chosen]


def suites_in(parts: Sequence[Part]) -> dict[Path, Suite]:
    """The suites that these cases are members of, by their case files."""
    return {item.path: item.suite for part in parts for item in part.items if item.suite}


def refuse_faulty_suites(parts: Sequence[Part]) -> None:
    """Stop before any grade counts on a suite that its own solutions do not pass."""
    for path, suite in suites_in(parts).items():
        if faults := suite.faults():
            raise CourseError.at(path, None, " ".join(faults))


def functions_of(case: Check) -> tuple[str, ...]:
    try:
        return tuple(map(str, case.functions()))
    except Exception:  # Grading meets it again, and reports it.
        return ()


def share_of(question: Question, case: Check) -> tuple[str, ...]:
    """Cases for which this is the same earn their shared points together."""
    if question.by_function and not question.partial_credit:
        return functions_of(case)
    return ()


def _named(course: Course[Check], name: str) -> Chosen:
    """The cases of the question of that name, or else those that test the function."""
    with suppress(CourseError):
        question = course.question(name).id
        return {question: course.files[question]}
    chosen: Chosen = {}
    known = dict.fromkeys(course.files)
    for question, files in course.files.items():
        for file in files:
            case = course.case(file.path)
            functions = functions_of(case)
            bare = [function.partition(".")[2] or function for function in functions]
            if name.lower() in map(str.lower, (*functions, *bare)):
                chosen.setdefault(question, []).append(file)
            if not case.hidden:
                known |= dict.fromkeys(bare)
    if not chosen:
        fix = f"{choose_from(name, known)} `grader list` shows all the questions and functions."
        raise CourseError(f"The course has no question '{name}', and no such function. {fix}")
    return chosen


def _split(name: str) -> tuple[str, str]:
    question, _, stem = name.replace("\\", "/").rpartition("/")
    return question, stem


def _is_pattern(name: str) -> bool:
    return any(sign in name for sign in "*?[")


def _find(course: Course[Check], name: str, named: Chosen) -> list[tuple[str, CaseFile]]:
    path = Path(name)
    if path.suffix.lower() in SUFFIXES and path.is_file():
        return [_from_file(course, path, list(named))]
    question, stem = _split(name)
    within = named or course.files
    if _is_pattern(question):
        within = {q: within[q] for q in within if fnmatchcase(q.lower(), question.lower())}
    elif question:
        question = course.question(question).id
        within = {question: course.files[question]}
    files = [(q, file) for q in within for file in within[q]]
    if not within:
        raise CourseError(f"There is no case '{name}', as no question has such a name.")
    if not files:
        raise CourseError(f"There is no case '{name}', as that question is marked by hand.")
    found = [(q, file) for q, file in files if stem in (file.path.stem, file.path.name)]
    if found and not _is_pattern(question):
        return found
    cases = [(q, *one) for q, file in files for one in cases_in(course, q, file)]
    for q, file, _ in cases:  # A member of a suite may be named without its file.
        if file.id in (f"{q}/{stem}", f"{q}/{file.path.stem}.{stem}"):
            found.append((q, file))
    if found and not _is_pattern(question):
        return found
    # A pattern leaves hidden cases out, or their names could be guessed letter by letter.
    visible = [(q, file) for q, file, case in cases if not case.hidden]
    found = [
        (q, file) for q, file in visible if fnmatchcase(file.id.lower(), f"{q}/{stem}".lower())
    ]
    if found and _is_pattern(name):
        return found
    fix = "The cases there are hidden. Choose them with -q."
    if visible:
        fix = choose_from(name, [file.id for _, file in visible])
    raise CourseError(f"There is no case '{name}'. {fix}")


def cases_in(
    course: Course[Check], question: str, file: CaseFile
) -> Iterator[tuple[CaseFile, Check]]:
    """The case of a file, or else each member of its suite, under an id of its own."""
    suite = settled(course, course.question(question), file.path)
    if not suite:
        yield file, course.case(file.path)
        return
    for member in suite.members():
        yield CaseFile(f"{file.id}.{member.name}", file.path), member.case


def _from_file(course: Course[Check], path: Path, named: list[str]) -> tuple[str, CaseFile]:
    for question in named or course.files:
        for file in course.files[question]:
            if file.path == path.resolve():
                return question, file
    case = course.case(path)
    question = course.question(_question_of(course, case, path, named)).id
    return question, CaseFile(f"{question}/{path.stem}", path)


def _question_of(course: Course[Check], case: Check, path: Path, named: list[str]) -> str:
    """The question of a case file that the course does not list."""
    if case.question:
        return case.question
    if named:
        return named[0]
    folder = path.resolve().parent.name
    fitting = [id for id in course.files if _tests_the_same(course, id, case)]
    if folder in (fitting or course.files):
        return folder
    if fitting:
        return fitting[0]
    example = f"`question: {course.questions[0].id}`"
    raise CourseError.at(path, None, f"Add a line that says what it tests, such as {example}.")


def _tests_the_same(course: Course[Check], question: str, case: Check) -> bool:
    tested = (functions_of(course.case(file.path)) for file in course.files[question])
    return bool(functions_of(case)) and functions_of(case) in tested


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
    ruled = _ruled(course, question, files)
    sizes: dict[tuple[str, ...], float] = defaultdict(float)
    for file in course.files[question.id]:
        case = course.case(file.path)
        if case.points is None:
            sizes[share_of(question, case)] += _weight(settled(course, question, file.path))
    items: list[Item] = []
    for file in dict.fromkeys(files):
        case = course.case(file.path)
        share = 0.0
        if case.points is None:
            parts = len(sizes) * sizes.get(share_of(question, case), 0)
            # A saved case may test a function that no listed case does.
            share = max(shared, 0) / (parts or sharers or 1)
        if suite := settled(course, question, file.path):
            known = {item.id for item in items}
            members = _members(question, file, suite, share)
            items += [one._replace(ruled=ruled) for one in members if one.id not in known]
            continue
        related = related_cases(course, question.id, case)
        item = Item(file.id, file.path, case, share, related, ruled)
        items.append(_with_solutions(course, question, item))
    if len(sizes) > 1:
        place = cache(partial(_place_in_stubs, course))
        items.sort(key=lambda item: place(share_of(question, item.case)))
    return Part(question, sorted(items, key=lambda item: item.runs_last))


def _with_solutions(course: Course[Check], question: Question, item: Item) -> Item:
    if not _uses_reference(item.case):
        return item
    is_recorded = recording_path(item.path).is_file()
    return item._replace(
        home=course.case_home(question.id).path.parent,
        solutions=solutions_to_ask(course, question.id, item.path, is_recorded),
    )


def _uses_reference(case: Check) -> bool:
    try:
        return case.uses_reference()
    except Exception:  # Grading meets it again, and reports it.
        return False


def kinds_in(parts: Sequence[Part]) -> frozenset[str]:
    return frozenset(item.case.kind for part in parts for item in part.items)


def _ruled(
    course: Course[Check], question: Question, chosen: list[CaseFile]
) -> tuple[tuple[str, ...], ...]:
    if not (question.forbid or question.require):
        return ()
    files = [*course.files[question.id], *chosen]
    tested = tuple(dict.fromkeys(functions_of(course.case(file.path)) for file in files))
    if not all(tested):
        message = (
            f"'{question.id}' has `forbid` or `require`, but one of its cases does not say what it "
            "tests. Give that kind of case a method `functions`."
        )
        raise CourseError.at(course.path, course.line_of(question), message)
    return tested


def _weight(suite: Suite | None) -> float:
    """How many ordinary cases a file counts as."""
    if not suite:
        return 1
    return sum(member.weight for member in suite.members())


def _members(question: Question, file: CaseFile, suite: Suite, share: float) -> Iterator[Item]:
    """Those that `file.id` names, each with its own points. `share` is that of an ordinary case."""
    if suite.points is not None:
        share = suite.points / (_weight(suite) or 1)
    whole = f"{question.id}/{file.path.stem}"
    for member in suite.members():
        id = f"{whole}.{member.name}"
        if file.id in (whole, id):
            case = replace(member.case, points=share * member.weight)
            yield Item(id, file.path, case, 0, suite=suite)


def _place_in_stubs(course: Course[Check], functions: Sequence[str]) -> tuple[str, float]:
    """The file and the line of the first one, so that cases come in the order of the work."""
    if not functions:
        return "", math.inf
    file, _, name = functions[0].partition(".")
    with suppress(OSError):
        stub = (beside(course.path, "student") / f"{file}.py").read_bytes()
        if found := re.search(rb"(?m)^(?:def|class) +%b\b" % re.escape(name.encode()), stub):
            return file, found.start()
    return file, math.inf
