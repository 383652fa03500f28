"""Grade the chosen questions of one submission."""

from collections.abc import Callable, Sequence
from functools import partial

from grader.course.model import CourseFile
from grader.grading.check import Verdict
from grader.grading.job import Job
from grader.grading.pool import side_by_side
from grader.grading.questions import grade_question
from grader.grading.scoring import score
from grader.grading.selection import Part
from grader.record import CaseResult, QuestionResult, Result, Status

Progress = Callable[[QuestionResult], None]


def grade_parts(
    job: Job, parts: Sequence[Part], width: int = 1, progress: Progress | None = None
) -> Result:
    # A long limit or many cases make a question slow. With those first, the cores end together.
    slowest = sorted(parts, key=lambda part: (-job.seconds(part.question), -len(part.items)))
    order = slowest if width > 1 else parts
    results, protections = {}, dict[str, bool]()
    for graded in side_by_side(partial(grade_question, job), order, min(width, len(parts))):
        results[graded.result.id] = graded.result
        for held in graded.protections:
            protections |= {name: held[name] and protections.get(name, True) for name in held}
        if progress:
            progress(graded.result)
    questions = [results[part.question.id] for part in parts]
    return Result.of(job.settings.title, job.seed, questions, protections)


def blank(
    settings: CourseFile, seed: int, parts: Sequence[Part], status: Status, message: str
) -> Result:
    """A full result in which no case ran."""
    questions = []
    for part in parts:
        cases = [
            CaseResult(id=id, kind=case.kind, status=status, message=message, hidden=case.hidden)
            for id, _, case, _ in part.items
        ]
        questions.append(score(part, [Verdict(status)] * len(cases), cases))
    return Result.of(settings.title, seed, questions, {})
