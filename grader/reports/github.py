"""GitHub Actions: the job's summary, annotations, and a log that cannot give commands."""

import html
import re
from collections.abc import Callable

from click import unstyle

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain
from grader.reports.terminal import by_hand, first_failure, is_unwritten, out_of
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
    levels: dict[str, list[str]] = {"error": [], "warning": []}
    seen = set()
    for question in result.questions:
        if not (case := first_failure(question)):
            continue
        place = locate(case)
        if (place, case.message) not in seen:  # One syntax error is behind many questions.
            seen.add((place, case.message))
            level = "warning" if is_unwritten(question) or question.extra_credit else "error"
            where = {"file": place[0], "line": str(place[1])} if place else {}
            levels[level].append(_command(level, explain(case, command), **where, title=case.id))
    score = FAULT if result.grader_failed else f"{result.score} / {result.max_score}"
    shown = [line for lines in levels.values() for line in lines[:MAX_ANNOTATIONS]]
    return [*shown, _command("notice", score, title="Score")]


def summary(result: Result, command: str, room: int = SUMMARY_BYTES) -> str:
    """Markdown of at most `room` bytes. Each question's first failure gets room before the rest."""
    firsts = [case for case in map(first_failure, result.questions) if case]
    others = [
        case
        for question in result.questions
        for case in question.failures
        if case not in firsts and not is_unwritten(question)
    ]
    unfolded = [case for case in firsts if case.status != "not_implemented"]
    blocks = [_scores(result)]
    blocks += [_details(case, command, case in unfolded) for case in firsts + others]
    room -= len(CUT)
    for n, block in enumerate(blocks):
        if (room := room - len(block.encode())) < 0:
            return "".join(blocks[:n]) + CUT if n else ""
    return "".join(blocks)


def _command(level: str, message: str, **properties: str) -> str:
    def escaped(text: str, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in inert(text))

    pairs = [key + "=" + escaped(value, "%\n:,") for key, value in properties.items()]
    return f"::{level} {','.join(pairs)}::" + escaped(message[:MAX_MESSAGE], "%\n")


def _scores(result: Result) -> str:
    lines = [f"## {_text(result.course)}: {result.score} / {result.max_score}", ""]
    if result.grader_failed:
        lines += [f"**{FAULT}**", ""]
    lines += ["| Question | Score | Cases |", "|---|--:|---|", *map(_row, result.questions)]
    return "\n".join(lines) + "\n\n"


def _row(question: QuestionResult) -> str:
    cases = f"{len(question.cases) - len(question.failures)} of {len(question.cases)} passed"
    mark = "✅" if question.full_marks else "⬜" if is_unwritten(question) else "❌"
    if question.manual:
        mark, cases = "📝", by_hand(question)
    name = f"{mark} `{question.id}` {_text(question.title)}".strip()
    name += " (extra credit)" if question.extra_credit else ""
    state = "not written yet" if is_unwritten(question) else cases
    return f"| {name} | {out_of(question)} | {state} |"


def _details(case: CaseResult, command: str, unfolded: bool) -> str:
    # Markdown is off from a line that starts with <pre> to its end tag, blank lines and all.
    title = html.escape(f"{one_line(case.id)}: {case.status.replace('_', ' ')}")
    tag = "<details open>" if unfolded else "<details>"
    return (
        f"{tag}<summary>{title}</summary>\n\n"
        f"<pre>\n{html.escape(explain(case, command), quote=False)}\n</pre>\n\n</details>\n\n"
    )


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", one_line(text))
