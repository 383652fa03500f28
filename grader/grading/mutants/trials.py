"""Grade each mutant on the cases that can reach it, until one of them catches it."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.model import Question
from grader.grading import judging
from grader.grading.cases import run_case
from grader.grading.job import Job
from grader.grading.mutants.reach import reach, statements_in
from grader.grading.mutants.solutions import Mutant
from grader.grading.parts import Item, Part
from grader.grading.pool import side_by_side
from grader.grading.verdict import Finding, Verdict
from grader.runner.session import SLEEP_FACTOR, Session

SLOWDOWN = 10
SPARE_SECONDS = 0.25
"""A mutant may take this many times as long as the solutions on a case, and this much more."""
GROUP = 16
"""How many mutants of one function share what is learnt of which cases catch them."""


class Outcome(NamedTuple):
    """What the cases made of one mutant."""

    mutant: Mutant
    questions: list[str]
    """Those that can reach it."""
    caught_by: str = ""
    fault: str = ""
    """What went wrong in the grader or the course, if the mutant could not be judged."""

    @property
    def survived(self) -> bool:
        return not (self.caught_by or self.fault)


class Limit(NamedTuple):
    """What a mutant must match on one case."""

    seconds: float
    earned: float


class Group(NamedTuple):
    """Mutants of one function, which one process tries, and the cases that can reach them."""

    course: bytes
    """The job and the parts, pickled, so that a process loads them and makes their inputs once."""
    limits: dict[str, Limit]
    mutants: list[Mutant]


def try_mutants(
    job: Job,
    parts: Sequence[Part],
    mutants: Sequence[Mutant],
    jobs: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Outcome]:
    """`job` grades the solutions. A mutant that no case reaches has no outcome."""
    course = pickle.dumps((job, parts))
    outcomes: list[Outcome] = []
    groups = list(_groups(course, mutants))
    total = sum(len(group.mutants) for group in groups)
    progress(0, total)
    for done in side_by_side(_try_group, groups, min(jobs, len(groups))):
        outcomes += done
        progress(len(outcomes), total)
    _load.cache_clear()
    order = {mutant: n for n, mutant in enumerate(mutants)}
    return sorted(outcomes, key=lambda outcome: order[outcome.mutant])


def _groups(course: bytes, mutants: Sequence[Mutant]) -> Iterator[Group]:
    job, cases = _load(course)
    code = statements_in(job.folder)
    reached = {name: reach(code, item.case.functions()) for name, (_, item) in cases.items()}
    limits = dict(_limits(course))
    for place, in_place in groupby(mutants, lambda mutant: (mutant.file, mutant.function)):
        reaching = {name: limits[name] for name in cases if place in reached[name]}
        if not reaching:
            continue
        alike = list(in_place)
        for start in range(0, len(alike), GROUP):
            yield Group(course, reaching, alike[start : start + GROUP])


@lru_cache(maxsize=1)
def _load(course: bytes) -> tuple[Job, dict[str, tuple[Question, Item]]]:
    """The job, and each case with its question, by the case's id."""
    job, parts = pickle.loads(course)
    return job, {item.id: (part.question, item) for part in parts for item in part.items}


def _limits(course: bytes) -> Iterator[tuple[str, Limit]]:
    job, cases = _load(course)
    with job.session() as session:
        for name, (question, item) in cases.items():
            seconds = job.limit(question, item.case)
            verdict, spent = _verdict(job, session, question, item, seconds)
            if verdict.status != "passed":
                message = "The solutions must pass before their mutants can be tried."
                raise CourseError.at(item.path, None, f"{message} {verdict.message}")
            seconds = min(seconds, SLOWDOWN * spent + SPARE_SECONDS)
            yield name, Limit(seconds, verdict.earned or 0)


def _verdict(
    job: Job, session: Session, question: Question, item: Item, seconds: float
) -> tuple[Verdict, float]:
    """The verdict on the case, and the seconds that it took."""
    limit = judging.Limit(seconds, SLEEP_FACTOR * seconds)
    outcome = run_case(job, question, item, session, limit, explain=False)
    return outcome.verdict, outcome.spent


def _try_group(group: Group) -> list[Outcome]:
    job, _ = _load(group.course)
    outcomes: list[Outcome] = []
    for mutant in group.mutants:
        catches = Counter(outcome.caught_by for outcome in outcomes)
        with TemporaryDirectory(prefix="mutant-", ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch, "submission").resolve()
            mutant.write(job.folder, folder)
            own = job._replace(folder=folder, private=(*job.private, job.folder))
            # A session keeps the files that it has compiled, so each mutant needs a new one.
            with own.session() as session:
                outcomes.append(_try_mutant(mutant, group, catches, session))
    return outcomes


def _try_mutant(mutant: Mutant, group: Group, catches: Counter[str], session: Session) -> Outcome:
    """`catches` counts the earlier mutants that each case has caught. The best cases go first."""
    job, cases = _load(group.course)
    questions = list(dict.fromkeys(cases[name][0].id for name in group.limits))

    def priority(name: str) -> tuple[bool, int, bool]:
        _, item = cases[name]
        return item.runs_last, -catches[name], bool(getattr(item.case, "generate", None))

    for name in sorted(group.limits, key=priority):
        question, item = cases[name]
        limit = group.limits[name]
        try:
            verdict, _ = _verdict(job, session, question, item, limit.seconds)
        except CourseError as error:
            return Outcome(mutant, questions, fault=str(error))
        if verdict.status == "grader_error":
            return Outcome(mutant, questions, fault=f"{name}: {verdict.message}")
        if _catches(verdict, limit):
            return Outcome(mutant, questions, caught_by=name)
    return Outcome(mutant, questions)


def _catches(verdict: Verdict, limit: Limit) -> bool:
    if verdict.finding is Finding.NOT_JUDGED:
        return False
    is_weaker = verdict.earned is not None and verdict.earned < limit.earned
    return verdict.status != "passed" or is_weaker
