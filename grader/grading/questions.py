"""Grade one question within its share of the time."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby
from typing import NamedTuple

import msgspec

from grader.course.model import Question
from grader.grading.cases import grader_error, run_case
from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases
from grader.grading.hints import WRONG, add_hints, wrong_answer
from grader.grading.job import Job
from grader.grading.judging import Limit, Outcome
from grader.grading.neighbours import refuse_tables
from grader.grading.parts import Item, Part, functions_of, share_of
from grader.grading.scoring import score, shows_work
from grader.grading.second_round import MEMBER_SECONDS, join_doubts, second_round
from grader.grading.shrink import STATE_KEPT
from grader.grading.verdict import Verdict
from grader.record import CaseResult, QuestionResult
from grader.runner.faults import Cause
from grader.runner.session import SLEEP_FACTOR, Session
from grader.runner.worker.source import GUARD, PLACEHOLDER

MAX_TIMEOUTS = 2

Share = list[tuple[Item, Outcome]]
"""Cases that earn their points together: those of one function, or of a whole question."""


class Graded(NamedTuple):
    result: QuestionResult
    protections: list[dict[str, bool]]


def grade_question(job: Job, part: Part, session: Session) -> Graded:
    """The session runs the visible cases, and may go on to serve the next question."""
    if part.question.manual:
        return Graded(score(part, [], []), [])
    # Hidden cases go last, so that nothing they do can show in a visible case's verdict.
    part = part._replace(items=sorted(part.items, key=lambda item: item.case.hidden))
    shares: dict[tuple[str, ...], Share] = {share_of(part.question, i.case): [] for i in part.items}
    judged: Share = []
    left = job.share(part.question)
    visible = session
    with ExitStack() as stack:
        for is_hidden, items in groupby(part.items, lambda item: item.case.hidden):
            if is_hidden:
                visible.begin(left)
                session = stack.enter_context(job.session())
            first = len(judged)
            for item in items:
                share = shares[share_of(part.question, item.case)]
                outcome = _outcome(job, part.question, item, session, share, left, len(shares) > 1)
                left -= outcome.spent
                judged.append((item, outcome))
                share.append((item, outcome))
            left = second_round(job, part.question, judged[first:], session, left)
    refuse_tables(job, part.question, judged, visible)
    visible.begin(left)  # No question meets what another has left behind.
    join_doubts(judged)
    outcomes = [outcome for _, outcome in judged]
    for share in shares.values():
        _show_unwritten(share)
        _show_unfinished(share)
    if part.items and part.items[0].ruled:
        from grader.grading.method.verdicts import apply_rules  # Few questions have any.

        apply_rules(job, part, outcomes)
    for share in shares.values():
        _note_edge_cases(share, job.edge_cases(part.question))
    results = _results(job, part, outcomes)
    add_hints(job, part, results)
    verdicts = [outcome.verdict for outcome in outcomes]
    return Graded(score(part, verdicts, results), [visible.protections, session.protections])


def _outcome(
    job: Job,
    question: Question,
    item: Item,
    session: Session,
    earlier: Share,
    left: float,
    others_wait: bool,
) -> Outcome:
    if item.suite:
        left = max(left, MEMBER_SECONDS)
    if reason := _reason_to_skip(item, earlier, left, others_wait):
        outcome = Outcome(Verdict("skipped", reason))
    else:
        seconds = job.limit(question, item.case)
        limit = Limit(min(seconds, left), sleep=min(SLEEP_FACTOR * seconds, left))
        if item.runs_last:  # It is long, so a first try in a used worker would cost too much.
            session.begin(limit.seconds)
        outcome = run_case(job, question, item, session, limit)
    try:
        _try_methods(item.case, _result(item, outcome))
    except (Exception, SystemExit) as error:
        return Outcome(grader_error(job, error, outcome.verdict), spent=outcome.spent)
    return outcome


def _reason_to_skip(item: Item, earlier: Share, left: float, others_wait: bool) -> str | None:
    """With `others_wait`, other functions need the question's time too."""
    if item.suite:
        return _reason_to_skip_member(item, earlier)
    verdicts = [outcome.verdict for other, outcome in earlier if not other.suite]
    timeouts = sum(v.cause in (Cause.TIME, Cause.MEMORY) and not v.edge_cases for v in verdicts)
    if timeouts and others_wait:
        return "Skipped, because an earlier case of this function ran out of time or memory."
    if timeouts >= MAX_TIMEOUTS:
        return f"Skipped, because {MAX_TIMEOUTS} cases of this question ran out of time or memory."
    if left <= 0.01:
        return "Skipped, because the earlier cases used up all the time that this question has."
    if item.runs_last and any(verdict.faulty for verdict in verdicts):
        return "Skipped, because this case counts only when the other cases of its question pass."
    return None


def _reason_to_skip_member(item: Item, earlier: Share) -> str | None:
    """An endless loop costs one member of a suite, unless it keeps the file from loading."""
    for other, outcome in earlier:
        if other.path == item.path and outcome.verdict.ended_worker and outcome.verdict.never_ran:
            return "Skipped, because your file did not finish loading in an earlier case."
    return None


def _try_methods(case: Check, result: CaseResult) -> None:
    """Call now what scoring and the reports will call later, where an error would stop them."""
    list(case.thresholds())
    list(case.functions())
    list(case.relies_on())
    data = msgspec.json.encode(result)
    # The rest takes time, and the built-in topics have tests of their own.
    if type(case).__module__.startswith("grader."):
        return
    case.passes_trivially()
    msgspec.json.decode(data, type=CaseResult)
    if example := result.counterexample:
        "\n".join(example.picture())
        dict(example.details() + example.page_details() + example.measures())
        msgspec.json.encode([example.scenes(), example.all_figures(), example.case_keys()])
        for path in example.assets():
            path.stat()


def _show_unwritten(share: Share) -> None:
    """A function that is not written at all should not seem to pass its waived cases."""
    if not any(outcome.verdict.status == "not_implemented" for _, outcome in share):
        return
    for _, outcome in share:
        if outcome.waived and outcome.waived.status == "not_implemented":
            outcome.verdict = outcome.waived


def _show_unfinished(share: Share) -> None:
    """Starter code may answer some inputs by itself, which earns nothing until the rest is written."""
    unfinished = {
        functions_of(item.case): outcome.verdict
        for item, outcome in share
        if _stops_at_placeholder(item, outcome.verdict)
    }
    for item, outcome in share:
        stop = unfinished.get(functions_of(item.case))
        if stop and outcome.verdict.status == "passed":
            outcome.verdict = Verdict(stop.status, stop.message, stop.rule, frames=stop.frames)


def _stops_at_placeholder(item: Item, verdict: Verdict) -> bool:
    if verdict.status != "not_implemented" or not verdict.frames or item.case.hidden:
        return False
    last = verdict.frames[-1]
    tested = [name.partition(".")[2] or "<script>" for name in functions_of(item.case)]
    return last.source in (PLACEHOLDER, GUARD) and last.function in tested


def _note_edge_cases(share: Share, edge_cases: EdgeCases) -> None:
    """Say what each costs, unless a greater mistake has cost the function all its points."""
    if not any(shows_work(item, outcome.verdict) for item, outcome in share):
        return
    failures = [outcome.verdict for _, outcome in share if outcome.verdict.status != "passed"]
    only_edge_cases = all(verdict.edge_cases for verdict in failures)
    for verdict in failures:
        if verdict.edge_cases and verdict.status == "not_implemented":
            verdict.status = (
                "failed"  # The function is written, but a helper for this input is not.
            )
        if only_edge_cases:
            verdict.notes += map(edge_cases.note_on_cost, verdict.edge_cases)


def _results(job: Job, part: Part, outcomes: Sequence[Outcome]) -> list[CaseResult]:
    results = list(map(_result, part.items, outcomes))
    visible_failures = [r for r in results if r.status in WRONG and not r.hidden]
    broken = {name for result in visible_failures for name in result.functions}
    for item, result in zip(part.items, results, strict=True):
        if not job.is_listed(part.question, item):
            result.case_file = str(item.path)
        if result.status in WRONG:
            _blame_broken_helper(item.case, result, broken)
    return results


def _blame_broken_helper(case: Check, result: CaseResult, broken: set[str]) -> None:
    """A function that calls a broken one fails too, and advice about it would mislead."""
    helper = next((name for name in case.relies_on() if name in broken), None)
    if not helper:
        return
    result.blocked_by = helper
    result.diagnosis = None
    result.hint = ""
    result.notes.append(
        f"Your {helper.partition('.')[2]} fails a case of its own. Correct that first, "
        "because it may be the cause of this failure too."
    )


def hint_on(case: Check, verdict: Verdict | CaseResult) -> str:
    """The case's hint, if it is about this outcome."""
    if verdict.status != "failed" or verdict.diagnosis == STATE_KEPT:
        return ""
    if verdict.rule in ("stub", "method"):
        return ""
    # A diagnosis says more than the rule, which many mistakes can break.
    mistake = verdict.rule
    if verdict.diagnosis:
        mistake = verdict.diagnosis.id
    if case.hint_for and mistake not in case.hint_for:
        return ""
    return case.hint.strip()


def _result(item: Item, outcome: Outcome) -> CaseResult:
    verdict = outcome.verdict
    result = CaseResult(
        id=item.id,
        kind=item.case.kind,
        status=verdict.status,
        message=verdict.message,
        hidden=item.case.hidden,
        hint=hint_on(item.case, verdict),
        diagnosis=verdict.diagnosis,
        notes=verdict.notes,
        minor_notes=item.case.MINOR_NOTES,
        functions=[*functions_of(item.case)],
        edge_cases=[*verdict.edge_cases],
        traceback=verdict.frames,
        output=outcome.output,
        counterexample=verdict.example,
    )
    if verdict.status != "passed":
        result.rule = verdict.rule
    if outcome.failing and verdict.example and verdict.faulty and not verdict.ended_worker:
        result.wrong_answer = wrong_answer(outcome.failing, verdict)
    if verdict.doubt:
        result.doubt = verdict.doubt
    if listing := item.case.listing():
        result.listing = listing
    if verdict.frames:
        result.file = verdict.frames[-1].file
        result.line = verdict.frames[-1].line
    return result
