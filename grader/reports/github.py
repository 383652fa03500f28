"""GitHub Actions: the job's summary, annotations, and a log that cannot give commands."""

import html
import re
from collections.abc import Callable

from click import unstyle

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain, explain_loading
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
from grader.reports.terminal import first_failure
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
    for failure in load_failures(result):
        where = _where(locate(failure.case))
        message = explain_loading(failure)
        levels["error"].append(_command("error", message, **where, title=failure.heading))
    for question in result.questions:
        if not (case := first_failure(question)) or unloaded_file(case) or is_unloaded(question):
            continue
        place = locate(case)
        if (place, case.message) not in seen:  # One crash can be behind many questions.
            seen.add((place, case.message))
            level = "error" if to_fix(question) and not question.extra_credit else "warning"
            where = _where(place)
            levels[level].append(_command(level, explain(case, command), **where, title=case.id))
    score = FAULT if result.grader_failed else f"{result.score} / {result.max_score}"
    shown = [line for lines in levels.values() for line in lines[:MAX_ANNOTATIONS]]
    return [*shown, _command("notice", score, title="Score")]


def _where(place: tuple[str, int] | None) -> dict[str, str]:
    return {"file": place[0], "line": str(place[1])} if place else {}


def summary(result: Result, command: str, room: int = SUMMARY_BYTES) -> str:
    """Markdown of at most `room` bytes. Each question's first failure gets room before the rest."""
    loaded = [question for question in result.questions if not is_unloaded(question)]
    firsts = [case for case in map(first_failure, loaded) if case and not unloaded_file(case)]
    others = [
        case for question in result.questions for case in to_fix(question) if case not in firsts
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
    lines += map(_load_failure, load_failures(result))
    lines += ["| Question | Score | Cases |", "|---|--:|---|", *map(_row, result.questions)]
    return "\n".join(lines) + "\n\n"


def _load_failure(failure: LoadFailure) -> str:
    text = html.escape(explain_loading(failure), quote=False)
    return f"### ❌ {_text(failure.heading)}\n\n<pre>\n{text}\n</pre>\n"


def _row(question: QuestionResult) -> str:
    """With a row below it for each of its functions."""
    mark = "✅" if question.full_marks else "❌" if to_fix(question) else "⬜"
    mark, state = ("📝", by_hand(question)) if question.manual else (mark, in_words(question))
    name = f"{mark} `{question.id}` {_text(question.title)}".strip()
    name += " (extra credit)" if question.extra_credit else ""
    rows = [f"| {name} | {out_of(question)} | {_text(state)} |"]
    for function in by_function(question):
        score = f"{share.score} / {share.max_score}" if (share := function.share) else ""
        rows.append(f"| &emsp;{_text(function.name)} | {score} | {_text(function.words)} |")
    return "\n".join(rows)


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
