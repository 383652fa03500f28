"""One case's outcome as plain text. Every report that shows text shows this."""

import shlex
import subprocess
import sys
from itertools import groupby

from grader.record import CaseResult
from grader.reports.pictures import draw
from grader.reports.progress import LoadFailure
from grader.reports.text import harmless, one_line, wrapped

OUTPUT_LINES = 12
CASE_FILE_LINES = 40
SMALLEST = "This is the smallest input that the grader found on which your code fails:"
GENERATED = "This is the input on which your code fails:"


def explain(case: CaseResult, command: str = "grader grade") -> str:
    """`command` is how this submission is graded, without a choice of cases."""
    blocks = [wrapped(case.message), _traceback(case)]
    if example := case.counterexample:
        if example.generated:
            blocks.append([SMALLEST if example.shrunk else GENERATED])
        blocks.append(["  " + one_line(line) if line else "" for line in draw(example)])
    advice = wrapped(f"Diagnosis: {case.diagnosis.hint}") if case.diagnosis else []
    blocks.append(advice + (wrapped(f"Hint: {case.hint}") if case.hint else []))
    blocks.append([line for note in case.notes for line in wrapped(f"Note: {note}")])
    blocks += [_output(case.output), _saved(case, command)]
    if not case.hidden and case.status != "passed":
        blocks.append([f"Rerun: {rerun(case, command)}"])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def explain_loading(failure: LoadFailure) -> str:
    case = failure.case
    blocks = wrapped(case.message), _traceback(case), _output(case.output)
    return "\n\n".join("\n".join(b) for b in (*blocks, wrapped(failure.consequence)) if b)


def rerun(case: CaseResult, command: str) -> str:
    """The command that grades only this case, or only its failing input."""
    if case.replay:
        return f"{command} --replay {case.replay}"
    return f"{command} -t {quoted(one_line(case.case_file or case.id))}"


def quoted(argument: str) -> str:
    """As one argument of a shell command."""
    return subprocess.list2cmdline([argument]) if sys.platform == "win32" else shlex.quote(argument)


def _traceback(case: CaseResult) -> list[str]:
    lines = []
    for frame, _ in groupby(case.traceback):  # Recursion repeats a frame.
        lines.append(f"  {frame.place}, in {frame.function}")
        if frame.source:
            lines.append(f"    | {frame.source}")
    return [one_line(line) for line in lines]


def _output(output: str) -> list[str]:
    lines = harmless(output).splitlines()
    shown = [f"  | {line[:200]}" for line in lines[:OUTPUT_LINES]]
    if len(lines) > OUTPUT_LINES:
        shown.append(f"  (Add --json FILE to get the other {len(lines) - OUTPUT_LINES:,} lines.)")
    return ["Your code printed:", *shown] if lines else []


def _saved(case: CaseResult, command: str) -> list[str]:
    from grader.reports.case_file import offered_file  # A run with no failure is spared PyYAML.

    lines = harmless(offered_file(case)).splitlines()
    if not 0 < len(lines) <= CASE_FILE_LINES:
        return []
    heading = f"To try only this input, save this as small.yaml and run `{command} -t small.yaml`:"
    return [heading, *(f"  {line}" for line in lines)]
