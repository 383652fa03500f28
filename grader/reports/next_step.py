"""The screen of `grader watch`: one thing to do, and how far the work has come."""

from collections.abc import Sequence
from textwrap import indent

from click import style
from msgspec.structs import replace

from grader.record import QuestionResult, Result
from grader.reports.failure import explain
from grader.reports.ordering import first_failure
from grader.reports.progress import State, by_function, functions, label, load_failures, to_fix
from grader.reports.tables import aligned
from grader.reports.terminal import load_failure, rows_of
from grader.reports.text import count, one_line, wrapped


def next_step(result: Result, ids: Sequence[str], command: str) -> str:
    """`ids` are all the questions. `result` has those graded, of which at most one failed."""
    failed = next((question for question in result.questions if not question.full_marks), None)
    if not failed:
        done = f"All done: {result.score} / {result.max_score}."
        return f"{style(done, fg='green', bold=True)}\n"
    n = ids.index(failed.id)
    bar = "=" * n + style(">", fg="yellow", bold=True) + "-" * (len(ids) - n - 1)
    passed = f"{len(failed.cases) - len(failed.failures)} of {count(len(failed.cases), 'case')}"
    place = f"[{bar}] Question {n + 1} of {len(ids)}, {label(failed)}: {passed} passed"
    lines = []
    if good := [question.id for question in result.questions if question.full_marks]:
        lines = wrapped(f"Passed: {', '.join(good)}")
    below = aligned(rows_of(failed)[1:], right=[1])
    unloaded = "\n\n".join(map(load_failure, load_failures(result)))
    return "\n".join([unloaded or _step(failed, command), "", *lines, place, *below])


def just_passed(question: QuestionResult) -> str:
    """What stands on the screen while the other questions are graded."""
    passed = style(f"Your edit passes {label(question)}.", fg="green", bold=True)
    return f"{passed} The other questions are being graded now.\n"


def _step(question: QuestionResult, command: str) -> str:
    left = [one for one in functions(question) if one.state in (State.UNWRITTEN, State.WAITING)]
    left.sort(key=lambda function: function.state is State.WAITING)
    if left and left[0].cause and not to_fix(question):
        title = one_line(question.title or question.id)
        if by_function(question):
            title = left[0].name
        text = "\n".join(wrapped(left[0].cause.message))
        return f"{style(f'Next: write {title}', bold=True)}\n\n{indent(text, '  ')}"
    case = first_failure(question) or question.cases[0]
    # The case file of a generated input would push the rest off the screen.
    example = case.counterexample and replace(case.counterexample, generated=False)
    text = explain(replace(case, counterexample=example), command)
    return f"{style(f'Next: fix {one_line(case.id)}', fg='red', bold=True)}\n\n{indent(text, '  ')}"
