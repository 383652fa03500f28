"""Grade the chosen questions of one submission."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from grader.course.model import CourseFile
from grader.grading.cases import generate_ahead
from grader.grading.job import Job
from grader.grading.parts import Part, kinds_in
from grader.grading.questions import Graded, grade_question
from grader.grading.scoring import score
from grader.grading.verdict import Verdict
from grader.record import CaseResult, QuestionResult, Result, Status, held_in_all

Progress = Callable[[QuestionResult], None]


def grade_parts(
    job: Job,
    parts: Sequence[Part],
    width: int = 1,
    progress: Progress | None = None,
) -> Result:
    """Grade the parts, in at most `width` processes side by side."""
    job = job._replace(kinds=kinds_in(parts))
    results = {}
    protections = []
    for graded in _graded(job, parts, min(width, len(parts))):
        results[graded.result.id] = graded.result
        protections += graded.protections
        if progress:
            progress(graded.result)
    questions = [results[part.question.id] for part in parts]
    return Result.of(job.settings.title, job.seed, questions, held_in_all(protections))


def _graded(job: Job, parts: Sequence[Part], width: int) -> Iterator[Graded]:
    order = list(range(len(parts)))
    if width <= 1:
        with _grader(job, parts) as grade:
            for part in parts[:1]:
                generate_ahead(job, part)  # Meanwhile, the template starts on another core.
            yield from map(grade, order)
        return
    from grader.grading.pool import with_set_up  # A browser has no processes.

    # A long limit or many cases make a question slow. With those first, the cores end together.
    order.sort(key=lambda n: (-job.seconds(parts[n].question), -len(parts[n].items)))
    yield from with_set_up(partial(_grader, job, parts), order, width)


@contextmanager
def _grader(job: Job, parts: Sequence[Part]) -> Iterator[Callable[[int], Graded]]:
    """Gives a function that grades the part of that number. All its calls share one session."""
    with _rare_collections(), job.session() as session:
        session.warm_up()
        yield lambda n: grade_question(job, parts[n], session)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Evidence and tables are many small objects with no cycles, which the collector would scan."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def blank(
    settings: CourseFile, seed: int, parts: Sequence[Part], status: Status, message: str
) -> Result:
    """A full result in which no case ran."""
    questions = []
    for part in parts:
        cases = [
            CaseResult(id=id, kind=case.kind, status=status, message=message, hidden=case.hidden)
            for id, _, case, *_ in part.items
        ]
        questions.append(score(part, [Verdict(status)] * len(cases), cases))
    return Result.of(settings.title, seed, questions, {})
