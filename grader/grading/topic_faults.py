"""A fault in a topic's code costs one case a `grader_error`, and never stops a report."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from grader.course.errors import CourseError
from grader.course.plugins import account_of
from grader.course.topics import Topics
from grader.grading.cases import CaseRun
from grader.grading.check import Check, Verdict
from grader.record import CaseResult
from grader.runner.session import Unconfined


@contextmanager
def as_grader_error(run: CaseRun, topics: Topics | None) -> Iterator[None]:
    try:
        yield
    except (CourseError, Unconfined):
        raise
    except (Exception, SystemExit) as error:
        run.session.stop()
        account = account_of(error, [plugin.path for plugin in (topics or Topics()).topics])
        when = " while it explained a failure" if run.verdict.faulty else ""
        message = f"The grader failed{when}, through no fault of the submission. {account}"
        run.verdict = Verdict("grader_error", message)


def try_methods(case: Check, result: CaseResult) -> None:
    """Call now what the scoring and the reports will call later."""
    case.runs_last()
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
