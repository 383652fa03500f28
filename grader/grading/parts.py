"""A question with the cases that were chosen of it, and what each case is worth."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.errors import CourseError
from grader.course.load import CaseFile, Course
from grader.course.model import Question
from grader.course.packaged import beside
from grader.course.solutions import Solutions, solutions_to_ask
from grader.grading.check import Check
from grader.grading.contracts import Related, related_cases
from grader.grading.recorded import recording_path
from grader.grading.suites import Suite, settled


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


def part_of(course: Course[Check], question: Question, files: list[CaseFile]) -> Part:
    """The question with the cases of these files, each of which gets its share of the points."""
    if question.manual:
        return Part(question, [])
    shares = _Shares(course, question)
    ruled = _ruled(course, question, files)
    items: list[Item] = []
    for file in dict.fromkeys(files):
        case = course.case(file.path)
        if suite := settled(course, question, file.path):
            known = {item.id for item in items}
            members = _members(question, file, suite, shares.of(case))
            items += [one._replace(ruled=ruled) for one in members if one.id not in known]
        else:
            related = related_cases(course, question.id, case)
            item = Item(file.id, file.path, case, shares.of(case), related, ruled)
            items.append(_with_solutions(course, question, item))
    if len(shares.sizes) > 1:
        place = cache(partial(_place_in_stubs, course))
        items.sort(key=lambda item: place(share_of(question, item.case)))
    return Part(question, sorted(items, key=lambda item: item.runs_last))


class _Shares:
    """The points that a question has left for the cases that state none of their own."""

    def __init__(self, course: Course[Check], question: Question) -> None:
        self._question = question
        files = course.files[question.id]
        worth = [course.case(file.path).points for file in files]
        self._points = question.points - sum(points or 0 for points in worth)
        self._cases = worth.count(None)
        if self._points < -1e-9 or (self._points > 1e-9 and not self._cases):
            raise CourseError.at(
                course.path,
                course.line_of(question),
                f"'{question.id}' is worth {question.points:g} points, but its cases add up to "
                f"{question.points - self._points:g}. Change one or the other. To make the whole "
                "question worth more or less, leave `points` as it was and add `scale_to`.",
            )
        self.sizes: dict[tuple[str, ...], float] = defaultdict(float)
        """How many cases divide each of the equal shares, by what `share_of` gives for them."""
        for file in files:
            case = course.case(file.path)
            if case.points is None:
                suite = settled(course, question, file.path)
                self.sizes[share_of(question, case)] += _weight(suite)

    def of(self, case: Check) -> float:
        if case.points is not None:
            return 0.0
        parts = len(self.sizes) * self.sizes.get(share_of(self._question, case), 0)
        # A saved case may test a function that no listed case does.
        return max(self._points, 0) / (parts or self._cases or 1)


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
