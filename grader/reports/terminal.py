"""The report in the terminal: a few failures in full, the rest in a line each, and the scores."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent, shorten

from click import style

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain, explain_loading, rerun
from grader.reports.ordering import easiest_first
from grader.reports.progress import (
    Function,
    LoadFailure,
    State,
    by_function,
    by_hand,
    in_words,
    label,
    load_failures,
    out_of,
    to_fix,
    to_write,
)
from grader.reports.tables import aligned
from grader.reports.text import WIDTH, count, one_line, wrapped

QUESTIONS_IN_FULL = 3
LISTED = 4
SCORE_WIDTH = 11
COLOURS = {State.RIGHT: "green", State.WRONG: "red"}


def render(
    result: Result, command: str = "grader grade", verbose: bool = False, notes: Sequence[str] = ()
) -> str:
    """With colours, which `click.echo` strips where they are not wanted.

    The `notes` are about the whole run, and stand right above the scores.
    """
    sections = [load_failure(failure) for failure in load_failures(result)]
    sections += _failures(result, command, verbose)
    sections += [_notes(result, verbose), _to_write(result)]
    sections += ["\n".join(wrapped(note)) for note in notes]
    sections.append(_table(result))
    return "\n\n".join(section for section in sections if section)


def load_failure(failure: LoadFailure) -> str:
    heading = style(f"{failure.heading}.", fg="red", bold=True)
    return f"{heading}\n\n{indent(explain_loading(failure), '  ')}"


def _failures(result: Result, command: str, verbose: bool) -> list[str]:
    """For each question, the failures that are told in full, and then a list of the others."""
    failing = [faults for question in result.questions if (faults := to_fix(question))]
    sections = []
    told: set[str] = set()
    for number, faults in enumerate(failing):
        # One crash in a helper can be behind many questions. Once is enough.
        featured = [c for c in _featured(faults) if not (c.traceback and c.message in told)]
        if verbose:
            featured = faults
        elif number >= QUESTIONS_IN_FULL:
            featured = []
        elif len(failing) > 1:
            featured = featured[:1]
        told.update(case.message for case in featured)
        sections += [_in_full(case, command) for case in featured]
        others = [case for case in easiest_first(faults) if case not in featured]
        sections.append(_listed(others, command, bool(featured)))
    return sections


def _featured(faults: list[CaseResult]) -> list[CaseResult]:
    """The smallest failure. Then the smallest written one if that was generated, or the reverse."""
    first, *others = easiest_first(faults)
    for case in others:
        is_same_crash = case.traceback and case.message == first.message
        is_other_origin = _is_generated(case) != _is_generated(first)
        if case.counterexample and is_other_origin and not is_same_crash:
            return [first, case]
    return [first]


def _is_generated(case: CaseResult) -> bool:
    return bool(case.counterexample and case.counterexample.generated)


def _heading(case: CaseResult) -> str:
    status = style(case.status.replace("_", " ").upper(), fg="red", bold=True)
    return f"{status} {style(one_line(case.id), bold=True)}"


def _in_full(case: CaseResult, command: str) -> str:
    return f"{_heading(case)}\n{indent(explain(case, command), '  ')}"


def _listed(faults: list[CaseResult], command: str, also: bool) -> str:
    if not faults:
        return ""
    repeats = Counter(case.message for case in faults)
    by_message: dict[str, CaseResult] = {}
    for case in faults:
        by_message.setdefault(case.message, case)
    distinct = list(by_message.values())
    lines = []
    for case in distinct[:LISTED]:
        heading = _heading(case)
        if repeats[case.message] > 1:
            heading += f" and {repeats[case.message] - 1} more"
        message = shorten(one_line(case.message)[:1000], 2 * WIDTH, placeholder=" ...")
        lines += [heading, *(f"  {line}" for line in wrapped(message))]
        if case.replay:
            lines.append(f"  To see the details, run: {rerun(case, command)}")
    if rest := sum(repeats[case.message] for case in distinct[LISTED:]):
        lines.append(f"{count(rest, 'more case')} did not pass either.")
    if not (also or distinct[0].hidden or distinct[0].replay):
        lines.append(f"  To see the details, run: {rerun(distinct[0], command)}")
    return "\n".join(lines)


def _notes(result: Result, verbose: bool) -> str:
    notes: dict[str, str] = {}
    in_full = []
    for case in result.cases:
        if case.status != "passed" or (case.minor_notes and not verbose):
            continue
        if verbose and (case.output or (case.max_score and case.message)):
            in_full.append(f"PASSED {one_line(case.id)}\n{indent(explain(case), '  ')}")
            continue
        for note in case.notes:
            notes.setdefault(note.partition(": ")[0], f"Note on {case.id}: {note}")
    return "\n".join([line for note in notes.values() for line in wrapped(note)] + in_full)


def _to_write(result: Result) -> str:
    if not (rows := [(f"  {id}", one_line(case.message)) for id, case in to_write(result)]):
        return ""
    return "\n".join([style("Still to write, in this order:", bold=True), *aligned(rows)])


def _table(result: Result) -> str:
    rows = [
        ("Question", "Score".rjust(SCORE_WIDTH), " Cases"),
        *(row for question in result.questions for row in rows_of(question)),
        ("Total", f"{result.score} / {result.max_score}", ""),
    ]
    heading, *body, total = aligned(rows, right=[1])
    hidden = [case for case in result.cases if case.hidden and case.max_score]
    below = [f"{one_line(case.id)}: {case.score} / {case.max_score}" for case in hidden]
    return "\n".join([style(heading, bold=True), *body, style(total, bold=True), *below])


def rows_of(question: QuestionResult) -> list[tuple[str, str, str]]:
    """The question's row of the table, and one for each of its functions."""
    score = out_of(question)
    if question.manual:
        return [(label(question), score, f" {by_hand(question)}")]
    if question.full_marks:
        score = style(score, fg="green")
    elif question.score:
        score = style(score, fg="yellow")
    elif to_fix(question):
        score = style(score, fg="red")
    row = label(question), score, f" {in_words(question)}"
    return [row, *map(_function_row, by_function(question))]


def _function_row(function: Function) -> tuple[str, str, str]:
    score = function.score
    if score:
        score = style(score, fg=COLOURS.get(function.state))
    return f"  {function.name}", score, f" {function.words}"
