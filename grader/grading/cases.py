"""Run one case: make its inputs, judge the evidence on each, and explain the first failure."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from grader.course.errors import CourseError
from grader.course.model import Question
from grader.course.plugins import account_of
from grader.course.topics import Topics
from grader.grading.attempts import Failure, attempt
from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases
from grader.grading.explain import explained
from grader.grading.job import Job
from grader.grading.judging import Limit, Outcome, judge_inputs
from grader.grading.parts import Item, Part, refuse_faulty_suites
from grader.grading.recorded import read_recording
from grader.grading.reference import CaseReference
from grader.grading.verdict import Verdict
from grader.runner.session import Session, Unconfined


def run_case(
    job: Job, question: Question, item: Item, session: Session, limit: Limit, explain: bool = True
) -> Outcome:
    """A fault in the topic's own code costs this case a `grader_error`, and stops no report."""
    edge_cases = job.edge_cases(question)
    outcome = Outcome(Verdict())
    if session.counts:
        refuse_faulty_suites([Part(question, [item])])
    try:
        if item.suite:
            return _run_member(item, session, limit)
        recorded = read_recording(item.path, item.case)
        with asking_reference(job, question, item, session) as reference:
            generated = _generated(job, item, reference)
            outcome = judge_inputs(generated or [item.case], session, edge_cases, limit)
            if outcome.failing and explain:
                failure = Failure(outcome.failing, outcome.verdict, outcome.output)
                failure = explained(failure, session, edge_cases, bool(generated))
                outcome.failing, outcome.verdict, outcome.output = failure
        if generated and outcome.verdict.status == "passed":
            _sum_up(outcome, generated, edge_cases)
        if reference:
            example = outcome.verdict.example
            outcome.verdict.notes += reference.remark(job.seed, bool(example and example.generated))
        outcome.verdict = _compared(item.case, outcome.verdict, recorded)
    except CourseError as error:
        raise CourseError.at(item.path, None, str(error)) from None
    except Unconfined:
        raise
    except (Exception, SystemExit) as error:
        session.begin(limit.seconds)  # This drops any requests that are still under way.
        return Outcome(grader_error(job, error, outcome.verdict), spent=outcome.spent)
    return outcome


def _run_member(item: Item, session: Session, limit: Limit) -> Outcome:
    """A member of a suite goes on in the worker that the one before it has left."""
    session.resume(item.path, limit.seconds, limit.sleep)
    verdict = attempt(item.case, session)
    return Outcome(verdict, session.output(), session.spent())


@contextmanager
def asking_reference(
    job: Job, question: Question, item: Item, session: Session
) -> Iterator[CaseReference | None]:
    """Let the judge ask the course's solutions, if its kind does that."""
    if not item.case.uses_reference():
        yield None
        return
    with job.reference(question, item) as reference:
        session.reference = reference
        yield reference


def generate_ahead(job: Job, part: Part) -> None:
    """Do now what needs neither the submission nor a solution. The cases keep what it gives."""
    edge_cases = job.edge_cases(part.question)
    for item in part.items:
        with suppress(Exception, SystemExit):  # `run_case` meets the fault again, and reports it.
            if not item.suite and not item.case.uses_reference():
                read_recording(item.path, item.case)
                edge_cases.groups(_generated(job, item, None) or [item.case])


def _generated(job: Job, item: Item, reference: CaseReference | None) -> Sequence[Check]:
    """The inputs that the case stands for. A written case has none but itself."""
    if reference:
        return reference.inputs(item.case, job.seed, item.path.stem)
    return item.case.inputs(f"{job.seed}/{item.id}")


def _sum_up(outcome: Outcome, generated: Sequence[Check], edge_cases: EdgeCases) -> None:
    """What happened on the last of many inputs says nothing about the case."""
    required = sum(not edge_cases.waived_in(case) for case in generated)
    outcome.verdict.message = ""
    if required > 1:
        outcome.verdict.message = f"Passed on {required} inputs."
    outcome.verdict.measured = None
    outcome.output = ""


def _compared(case: Check, verdict: Verdict, recorded: object) -> Verdict:
    verdict = case.compared(verdict, recorded)
    if verdict.example and not verdict.example.input:
        verdict.example.input = case.as_data()
    return verdict


def grader_error(job: Job, error: BaseException, before: Verdict) -> Verdict:
    """The verdict that replaces `before` when the grader itself, or a topic, has failed."""
    plugins = (job.topics or Topics()).topics
    account = account_of(error, [plugin.path for plugin in plugins])
    failed = "The grader failed"
    if before.faulty:
        failed += " while it explained a failure"
    return Verdict("grader_error", f"{failed}, through no fault of the submission. {account}")
