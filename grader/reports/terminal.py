"""The report in the terminal: a few failures in full, the rest in a line each, and the scores."""

from collections import Counter
from textwrap import indent, shorten

from click import style

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain, quoted
from grader.reports.text import WIDTH, count, one_line, wrapped

QUESTIONS_IN_FULL = 3
LISTED = 4


def render(result: Result, command: str = "grader grade", verbose: bool = False) -> str:
    """With colours, which `click.echo` strips where they are not wanted."""
    failing = [question for question in result.questions if _faults(question)]
    sections, seen = [], set[str]()
    for n, question in enumerate(failing):
        faults = _faults(question)
        # One syntax error is behind many questions. Once is enough.
        featured = [
            case for case in _featured(faults) if not (case.traceback and case.message in seen)
        ]
        featured = featured[: 2 if len(failing) == 1 else n < QUESTIONS_IN_FULL]
        featured = faults if verbose else featured
        seen.update(case.message for case in featured)
        sections += [_in_full(case, command) for case in featured]
        sections.append(_listed([c for c in faults if c not in featured], command, bool(featured)))
    sections += [_notes(result, verbose), _to_write(result), _table(result)]
    return "\n\n".join(section for section in sections if section)


def _faults(question: QuestionResult) -> list[CaseResult]:
    return [] if is_unwritten(question) else question.failures


def is_unwritten(question: QuestionResult) -> bool:
    statuses = {case.status for case in question.failures if not case.hidden}
    return statuses - {"skipped"} == {"not_implemented"}


def _featured(faults: list[CaseResult]) -> list[CaseResult]:
    """The smallest written failure and the smallest generated one."""

    def rank(case: CaseResult) -> tuple[bool, bool, bool, float]:
        size = case.counterexample.size if case.counterexample else 0
        return case.hidden, case.status in ("skipped", "not_implemented"), not case.diagnosis, size

    # A crash that a written case shows just as well needs no case file of its own.
    crashes = {case.message for case in faults if case.traceback and not _is_generated(case)}
    ordered = sorted(
        (c for c in faults if not (_is_generated(c) and c.message in crashes)), key=rank
    )
    firsts: dict[bool, CaseResult] = {}
    for case in ordered:
        if case.counterexample or not firsts:
            firsts.setdefault(_is_generated(case), case)
    return list(firsts.values())


def _is_generated(case: CaseResult) -> bool:
    return bool(case.counterexample and case.counterexample.generated)


def first_failure(question: QuestionResult) -> CaseResult | None:
    """The failure that is easiest to learn from."""
    return next(iter(_featured(question.failures)), None)


def _heading(case: CaseResult) -> str:
    status = style(case.status.replace("_", " ").upper(), fg="red", bold=True)
    return f"{status} {style(one_line(case.id), bold=True)}"


def _in_full(case: CaseResult, command: str) -> str:
    return f"{_heading(case)}\n{indent(explain(case, command), '  ')}"


def _listed(faults: list[CaseResult], command: str, also: bool) -> str:
    if not faults:
        return ""
    repeats = Counter(case.message for case in faults)
    distinct = list({case.message: case for case in reversed(faults)}.values())[::-1]
    lines = []
    for case in distinct[:LISTED]:
        others = f" and {repeats[case.message] - 1} more" if repeats[case.message] > 1 else ""
        message = shorten(one_line(case.message)[:1000], 2 * WIDTH, placeholder=" ...")
        lines += [f"{_heading(case)}{others}", *(f"  {line}" for line in wrapped(message))]
    if rest := sum(repeats[case.message] for case in distinct[LISTED:]):
        lines.append(f"... and {count(rest, 'more case')}.")
    if not also and not distinct[0].hidden:
        lines.append(f"  Details: {command} -t {quoted(one_line(distinct[0].id))}")
    return "\n".join(lines)


def _notes(result: Result, verbose: bool) -> str:
    notes: dict[str, str] = {}
    for case in result.cases:
        if case.status == "passed" and (verbose or not case.minor_notes):
            for note in case.notes:
                notes.setdefault(note.partition(": ")[0], f"Note on {case.id}: {note}")
            if verbose and case.output:
                notes[case.id] = ""
    lines = [line for note in notes.values() for line in wrapped(note)]
    printed = [case for case in result.cases if case.id in notes]
    lines += [f"PASSED {one_line(case.id)}\n{indent(explain(case), '  ')}" for case in printed]
    return "\n".join(lines)


def _to_write(result: Result) -> str:
    unwritten = [question for question in result.questions if is_unwritten(question)]
    width = max((len(question.id) for question in unwritten), default=0)
    lines = [style("Still to write, in this order:", bold=True)] if unwritten else []
    seen = set()
    for question in unwritten:
        case = next(case for case in question.cases if case.status == "not_implemented")
        if case.message not in seen:
            lines.append(f"  {question.id:<{width}}  {one_line(case.message)}")
        seen.add(case.message)
    return "\n".join(lines)


def _table(result: Result) -> str:
    width = max(len("Question"), *(len(question.id) for question in result.questions))
    lines = [style(f"{'Question':<{width}}  {'Score':>11}   Cases", bold=True)]
    for question in result.questions:
        passed = len(question.cases) - len(question.failures)
        cases = f"{passed} of {len(question.cases)} passed"
        colour = "green" if question.full_marks else "yellow" if question.score else "red"
        score = f"{question.score} / {question.max_score}".rjust(11)
        if is_unwritten(question):
            lines.append(f"{question.id:<{width}}  {score}   not written yet")
        else:
            lines.append(f"{question.id:<{width}}  {style(score, fg=colour)}   {cases}")
    total = f"{result.score} / {result.max_score}".rjust(11)
    lines.append(style(f"{'Total':<{width}}  {total}", bold=True))
    if hidden := [case for case in result.cases if case.hidden and case.max_score]:
        lines += [f"{one_line(c.id)}: {c.score} / {c.max_score}" for c in hidden]
    return "\n".join(lines)
