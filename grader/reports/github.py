"""GitHub Actions: the job's summary, annotations, and a log that cannot give commands."""

import html
import re
from collections.abc import Callable

from click import unstyle

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain, explain_loading
from grader.reports.ordering import first_failure
from grader.reports.progress import (
    LoadFailure,
    by_function,
    by_hand,
    in_words,
    is_unloaded,
    load_failures,
    out_of,
    to_fix,
    unloaded_file,
)
from grader.reports.text import harmless, one_line

SUMMARY_BYTES = 1_000_000
"""GitHub drops a summary of more than 1 MiB."""
MAX_ANNOTATIONS = 9
"""A step may have ten of each level, and the runner adds an error for the exit status."""
MAX_MESSAGE = 4000
CUT = "More failures are left out, for lack of room. Run `grader` to see them.\n"
FAULT = "The grader failed, through no fault of the submission. This score is not final."

Locate = Callable[[CaseResult], tuple[str, int] | None]


def inert(text: str) -> str:
    """The runner obeys `::` after any indent, and `##[` anywhere."""
    text = harmless(unstyle(text)).replace("##[", "## [")
    return re.sub(r"(?m)^( *):(?=:)", r"\1: ", text)


def annotations(result: Result, locate: Locate, command: str) -> list[str]:
    """The first failure of each question, and the score."""
    errors = []
    warnings = []
    for failure in load_failures(result):
        where = _where(locate(failure.case))
        errors.append(_command("error", explain_loading(failure), **where, title=failure.heading))
    seen = set()
    for question in result.questions:
        case = _first_failure(question)
        if not case:
            continue
        place = locate(case)
        if (place, case.message) in seen:  # One crash can be behind many questions.
            continue
        seen.add((place, case.message))
        message = explain(case, command)
        if to_fix(question) and not question.extra_credit:
            errors.append(_command("error", message, **_where(place), title=case.id))
        else:
            warnings.append(_command("warning", message, **_where(place), title=case.id))
    score = f"{result.score} / {result.max_score}"
    if result.grader_failed:
        score = FAULT
    notice = _command("notice", score, title="Score")
    return [*errors[:MAX_ANNOTATIONS], *warnings[:MAX_ANNOTATIONS], notice]


def _first_failure(question: QuestionResult) -> CaseResult | None:
    """None if that failure is a file that did not load, which is reported by itself."""
    case = first_failure(question)
    if not case or unloaded_file(case) or is_unloaded(question):
        return None
    return case


def _where(place: tuple[str, int] | None) -> dict[str, str]:
    if not place:
        return {}
    file, line = place
    return {"file": file, "line": str(line)}


def summary(result: Result, command: str, room: int = SUMMARY_BYTES) -> str:
    """Markdown of at most `room` bytes. Each question's first failure gets room before the rest."""
    firsts = [case for case in map(_first_failure, result.questions) if case]
    blocks = [_scores(result)]
    for case in firsts:
        blocks.append(_details(case, command, unfolded=case.status != "not_implemented"))
    for question in result.questions:
        others = [case for case in to_fix(question) if case not in firsts]
        blocks += [_details(case, command, unfolded=False) for case in others]
    return _as_many_as_fit(blocks, room)


def _as_many_as_fit(blocks: list[str], room: int) -> str:
    text = ""
    room -= len(CUT)
    for block in blocks:
        room -= len(block.encode())
        if room < 0 and not text:
            return ""
        if room < 0:
            return text + CUT
        text += block
    return text


def _command(level: str, message: str, **properties: str) -> str:
    def escaped(text: str, special: str) -> str:
        return inert(text).translate({ord(c): f"%{ord(c):02X}" for c in special})

    pairs = [key + "=" + escaped(value, "%\n:,") for key, value in properties.items()]
    return f"::{level} {','.join(pairs)}::" + escaped(message[:MAX_MESSAGE], "%\n")


def _scores(result: Result) -> str:
    lines = [f"## {_text(result.course)}: {result.score} / {result.max_score}", ""]
    if result.grader_failed:
        lines += [f"**{FAULT}**", ""]
    lines += map(_load_failure, load_failures(result))
    lines += ["| Question | Score | Cases |", "|---|--:|---|", *map(_row, result.questions)]
    return "\n".join(lines) + "\n\n"


def _load_failure(failure: LoadFailure) -> str:
    text = html.escape(explain_loading(failure), quote=False)
    return f"### ❌ {_text(failure.heading)}\n\n<pre>\n{text}\n</pre>\n"


def _row(question: QuestionResult) -> str:
    """The question's row of the table, with a row below it for each of its functions."""
    name = f"{_symbol(question)} `{question.id}` {_text(question.title)}".strip()
    if question.extra_credit:
        name += " (extra credit)"
    state = in_words(question)
    if question.manual:
        state = by_hand(question)
    rows = [f"| {name} | {out_of(question)} | {_text(state)} |"]
    for function in by_function(question):
        rows.append(
            f"| &emsp;{_text(function.name)} | {function.score} | {_text(function.words)} |"
        )
    return "\n".join(rows)


def _symbol(question: QuestionResult) -> str:
    if question.manual:
        return "📝"
    if question.full_marks:
        return "✅"
    if to_fix(question):
        return "❌"
    return "⬜"


def _details(case: CaseResult, command: str, unfolded: bool) -> str:
    # Markdown is off from a line that starts with <pre> to its end tag, blank lines and all.
    title = html.escape(f"{one_line(case.id)}: {case.status.replace('_', ' ')}")
    tag = "<details>"
    if unfolded:
        tag = "<details open>"
    return (
        f"{tag}<summary>{title}</summary>\n\n"
        f"<pre>\n{html.escape(explain(case, command), quote=False)}\n</pre>\n\n</details>\n\n"
    )


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", one_line(text))
