"""Grade one question within its share of the time."""

from contextlib import nullcontext
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.model import Question
from grader.course.topics import Topics
from grader.grading.cases import FAULTLESS, CaseRun
from grader.grading.check import STATE_KEPT, Check, Verdict
from grader.grading.job import Job
from grader.grading.recorded import read_recording
from grader.grading.scoring import score, shows_work
from grader.grading.selection import Item, Part, functions_of, share_of
from grader.grading.topic_faults import as_grader_error, try_methods
from grader.grading.transcripts import run_with_cache
from grader.record import CaseResult, QuestionResult
from grader.runner.faults import Cause
from grader.runner.session import SLEEP_FACTOR, Session

MAX_TIMEOUTS = 2
STUB_LEFT = (
    "On this input, your code reaches a line that raises NotImplementedError. "
    "Replace that line with one that returns the result."
)


Runs = list[tuple[Item, CaseRun]]
"""Cases that earn their points together: those of one function, or of a whole question."""


class Graded(NamedTuple):
    result: QuestionResult
    protections: list[dict[str, bool]]


def grade_question(job: Job, part: Part, shared: Session | None = None) -> Graded:
    """A `shared` session runs the visible cases, and keeps its template for the next question."""
    if part.question.manual:
        return Graded(score(part, [], []), [])
    runs: list[CaseRun] = []
    shares: dict[tuple[str, ...], Runs] = {share_of(part.question, i.case): [] for i in part.items}
    left = job.share(part.question)
    with nullcontext(shared) if shared else job.session() as visible, job.session() as hidden:
        # Hidden cases go last, so that nothing they do can show in a visible case's verdict.
        part = part._replace(items=sorted(part.items, key=lambda item: item.case.hidden))
        visible.warm_up()
        for item in part.items:
            if item.case.hidden:
                visible.stop()
            session = hidden if item.case.hidden else visible
            run = CaseRun(session, job.waived(), job.debug, edge_cases=[*part.question.edge_cases])
            run.may_resume = all(r.may_resume and r.verdict.status in FAULTLESS for r in runs)
            earlier = shares[share_of(part.question, item.case)]
            seconds = job.limit(part.question, item.case)
            limits = min(seconds, left), min(SLEEP_FACTOR * seconds, left)
            with as_grader_error(run, job.topics):
                if reason := _reason_to_skip(item, earlier, left, shared=len(shares) > 1):
                    run.verdict = Verdict("skipped", reason)
                else:
                    run_case(run, job, part.question, item, *limits)
                try_methods(item.case, _result(item, run))
            left -= run.spent
            runs.append(run)
            earlier.append((item, run))
        visible.begin(left)  # This ends the worker, so that none serves two questions.
    for share in shares.values():
        if any(run.verdict.status == "not_implemented" for _, run in share):
            for _, run in share:
                run.verdict = run.unwritten or run.verdict
        if any(shows_work(item, run.verdict) for item, run in share):
            _note_edge_cases(job, part.question, [run.verdict for _, run in share])
    verdicts, results = [run.verdict for run in runs], list(map(_result, part.items, runs))
    for item, result in zip(part.items, results, strict=True):
        if not job.is_listed(part.question, item):
            result.case_file = str(item.path)
    _put_parts_first(part, results)
    return Graded(score(part, verdicts, results), [visible.protections, hidden.protections])


def _put_parts_first(part: Part, results: list[CaseResult]) -> None:
    """A function that calls a broken one fails too, and advice about it would mislead."""
    wrong = ("failed", "crashed", "timed_out")
    broken = {name for r in results if r.status in wrong and not r.hidden for name in r.functions}
    for item, result in zip(part.items, results, strict=True):
        if result.status in wrong and (names := [n for n in item.case.relies_on() if n in broken]):
            result.blocked_by, result.diagnosis, result.hint = names[0], None, ""
            result.notes.append(
                f"Your {names[0].partition('.')[2]} fails a case of its own. Correct that first, "
                "because it may be the cause of this failure too."
            )


def _note_edge_cases(job: Job, question: Question, verdicts: list[Verdict]) -> None:
    """Say what each costs, unless a greater mistake has cost the function all its points."""
    only_edges = all(verdict.status == "passed" or verdict.edge_cases for verdict in verdicts)
    for verdict in verdicts:
        if verdict.edge_cases and verdict.status == "not_implemented":
            verdict.status, verdict.message = "failed", STUB_LEFT
        for demand in verdict.edge_cases if only_edges else ():
            when, cost = (job.topics or Topics()).waivers[demand], question.edge_cases[demand]
            verdict.notes.append(
                f"Your code fails when {when}. That is an edge case, so it costs only "
                f"{100 * cost:g}% of the points for this function."
            )


def _reason_to_skip(item: Item, runs: Runs, left: float, shared: bool) -> str | None:
    """With `shared`, other functions need the question's time too."""
    earlier = [run.verdict for _, run in runs]
    timeouts = sum(v.cause in (Cause.TIME, Cause.MEMORY) and not v.edge_cases for v in earlier)
    if timeouts and shared:
        return "Skipped, because an earlier case of this function ran out of time or memory."
    if timeouts >= MAX_TIMEOUTS:
        return f"Skipped, because {MAX_TIMEOUTS} cases of this question ran out of time or memory."
    if left <= 0.01:
        return "Skipped, because the earlier cases used up all the time that this question has."
    if item.case.runs_last() and any(verdict.faulty for verdict in earlier):
        return "Skipped, because this case counts only when the other cases of its question pass."
    return None


def run_case(
    run: CaseRun, job: Job, question: Question, item: Item, seconds: float, sleep: float
) -> None:
    reference = read_recording(item.path, item.case)
    try:
        if item.case.uses_reference():
            _run_against_reference(run, job, question, item, seconds, sleep)
        else:
            run_with_cache(run, item, f"{job.seed}/{item.id}", seconds, sleep)
        run.verdict = item.case.compared(run.verdict, reference)
        if (example := run.verdict.example) and not example.input:
            example.input = item.case.as_data()
    except CourseError as error:
        raise CourseError.at(item.path, None, str(error)) from None


def _run_against_reference(
    run: CaseRun, job: Job, question: Question, item: Item, seconds: float, sleep: float
) -> None:
    with job.reference(question, item) as reference:
        run.session.reference = reference
        run.run_on(item.case, reference.inputs(item.case, job.seed, item.path.stem), seconds, sleep)
    shown = run.verdict.example is not None and run.verdict.example.generated
    run.verdict.notes += reference.remark(job.seed, failed=shown)


def hint_on(case: Check, verdict: Verdict | CaseResult) -> str:
    """The case's hint, if it is about this outcome."""
    if verdict.status != "failed" or verdict.diagnosis == STATE_KEPT:
        return ""
    # A diagnosis says more than the rule, which many mistakes can break.
    mistake = verdict.diagnosis.id if verdict.diagnosis else verdict.rule
    return case.hint.strip() if not case.hint_for or mistake in case.hint_for else ""


def _result(item: Item, run: CaseRun) -> CaseResult:
    verdict = run.verdict
    place = verdict.frames[-1] if verdict.frames else None
    return CaseResult(
        id=item.id,
        kind=item.case.kind,
        status=verdict.status,
        message=verdict.message,
        hidden=item.case.hidden,
        rule=None if verdict.status == "passed" else verdict.rule,
        hint=hint_on(item.case, verdict),
        diagnosis=verdict.diagnosis,
        notes=verdict.notes,
        minor_notes=item.case.MINOR_NOTES,
        functions=[*functions_of(item.case)],
        edge_cases=[*verdict.edge_cases],
        file=place.file if place else None,
        line=place.line if place else None,
        traceback=verdict.frames,
        output=run.output,
        counterexample=verdict.example,
    )
