"""Grade one question within its share of the time."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.errors import CourseError
from grader.course.model import CourseFile, Question
from grader.course.topics import Topics
from grader.grading.cases import CaseRun
from grader.grading.check import STATE_KEPT, Verdict
from grader.grading.recorded import read_recording
from grader.grading.scoring import score
from grader.grading.selection import Item, Part
from grader.grading.topic_faults import as_grader_error, try_methods
from grader.record import CaseResult, QuestionResult
from grader.runner.faults import Cause
from grader.runner.session import DEFAULT_ADAPTER, SLEEP_FACTOR, Session

MAX_TIMEOUTS = 2
USABLE = 0.9
"""The part of its share that a question may use. The rest covers starting and killing workers."""


class Job(NamedTuple):
    """What all the questions of one grading have in common."""

    folder: Path
    settings: CourseFile
    seed: int
    private: tuple[Path, ...]
    adapter: str = DEFAULT_ADAPTER
    timeout: float | None = None
    require_confinement: bool = False
    debug: bool = False
    """Run the submission in this process, once, with no limits."""
    topics: Topics | None = None
    """By default, the built-in ones."""

    def session(self) -> Session:
        limits = msgspec.structs.asdict(self.settings.limits)
        topics = self.topics or Topics()
        if self.debug:
            from grader.runner.debugging import DebugSession

            return DebugSession(self.folder, limits, adapter=self.adapter)
        confined = self.require_confinement
        return Session(self.folder, limits, self.private, self.adapter, confined, topics.workers)

    def waived(self) -> dict[str, str]:
        waivers = (self.topics or Topics()).waivers
        return {demand: waivers[demand] for demand in self.settings.waive}

    def seconds(self, question: Question) -> float:
        return question.seconds or self.settings.limits.seconds

    def share(self, question: Question) -> float:
        """The total is divided in proportion to the questions' limits for one case."""
        weights = sum(map(self.seconds, self.settings.questions))
        share = USABLE * self.settings.limits.total_seconds * self.seconds(question) / weights
        return share * max(1, (self.timeout or 0) / self.seconds(question))


class Graded(NamedTuple):
    result: QuestionResult
    protections: list[dict[str, bool]]


def grade_question(job: Job, part: Part) -> Graded:
    runs: list[CaseRun] = []
    left = job.share(part.question)
    with job.session() as visible, job.session() as hidden:
        # Hidden cases go last, so that nothing they do can show in a visible case's verdict.
        part = part._replace(items=sorted(part.items, key=lambda item: item.case.hidden))
        visible.warm_up()
        for item in part.items:
            with suppress(Exception, SystemExit):  # `_run` meets it again, and reports it.
                item.case.inputs(f"{job.seed}/{item.id}")
        for item in part.items:
            if item.case.hidden:
                visible.stop()
            run = CaseRun(hidden if item.case.hidden else visible, job.waived(), job.debug)
            seconds = job.timeout or item.case.seconds or job.seconds(part.question)
            with as_grader_error(run, job.topics):
                if reason := _reason_to_skip(item, [run.verdict for run in runs], left):
                    run.verdict = Verdict("skipped", reason)
                else:
                    _run(run, item, job, min(seconds, left), min(SLEEP_FACTOR * seconds, left))
                try_methods(item.case, _result(item, run))
            left -= run.spent
            runs.append(run)
    if any(run.verdict.status == "not_implemented" for run in runs):
        for run in runs:
            run.verdict = run.unwritten or run.verdict
    verdicts, results = [run.verdict for run in runs], list(map(_result, part.items, runs))
    return Graded(score(part, verdicts, results), [visible.protections, hidden.protections])


def _reason_to_skip(item: Item, earlier: list[Verdict], left: float) -> str | None:
    if sum(verdict.cause in (Cause.TIME, Cause.MEMORY) for verdict in earlier) >= MAX_TIMEOUTS:
        return f"Skipped, as {MAX_TIMEOUTS} cases of this question ran out of time or memory."
    if left <= 0.01:
        return "Skipped, as this question has used up its share of the total time limit."
    if item.case.runs_last() and any(verdict.faulty for verdict in earlier):
        return "Skipped, as this case counts only when the other cases of its question pass."
    return None


def _run(run: CaseRun, item: Item, job: Job, seconds: float, sleep: float) -> None:
    reference = read_recording(item.path, item.case)
    try:
        run.run(item.case, f"{job.seed}/{item.id}", seconds, sleep)
        run.verdict = item.case.compared(run.verdict, reference)
        if (example := run.verdict.example) and not example.input:
            example.input = item.case.as_data()
    except CourseError as error:
        raise CourseError.at(item.path, None, str(error)) from None


def _functions(item: Item) -> list[str]:
    try:
        return [*item.case.functions()]
    except Exception:  # `try_methods` reports it.
        return []


def _result(item: Item, run: CaseRun) -> CaseResult:
    verdict = run.verdict
    hinted = verdict.status == "failed" and verdict.diagnosis != STATE_KEPT
    place = verdict.frames[-1] if verdict.frames else None
    return CaseResult(
        id=item.id,
        kind=item.case.kind,
        status=verdict.status,
        message=verdict.message,
        hidden=item.case.hidden,
        rule=None if verdict.status == "passed" else verdict.rule,
        hint=item.case.hint.strip() if hinted else "",
        diagnosis=verdict.diagnosis,
        notes=verdict.notes,
        minor_notes=item.case.MINOR_NOTES,
        functions=_functions(item),
        file=place.file if place else None,
        line=place.line if place else None,
        traceback=verdict.frames,
        output=run.output,
        counterexample=verdict.example,
    )
