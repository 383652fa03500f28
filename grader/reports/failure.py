"""One case's outcome as plain text. Every report that shows text shows this."""

import shlex
import subprocess
import sys
from itertools import groupby
from textwrap import indent

from grader.counterexample import Counterexample
from grader.record import CaseResult
from grader.reports.pictures import draw
from grader.reports.progress import LoadFailure
from grader.reports.text import harmless, one_line, wrapped

OUTPUT_LINES = 12
CASE_FILE_LINES = 40


def explain(case: CaseResult, command: str = "grader grade") -> str:
    """`command` is how this submission is graded, without a choice of cases."""
    blocks = [wrapped(case.message), _traceback(case)]
    if example := case.counterexample:
        if example.generated:
            blocks.append([introduction(example)])
        blocks.append([indent(one_line(line), "  ") for line in draw(example)])
    advice = []
    if case.diagnosis:
        advice += wrapped(f"Diagnosis: {case.diagnosis.hint}")
    if case.hint:
        advice += wrapped(f"Hint: {case.hint}")
    blocks.append(advice)
    blocks.append([line for note in case.notes for line in wrapped(f"Note: {note}")])
    blocks += [_output(case.output), _saved(case, command)]
    if not case.hidden and case.status != "passed":
        blocks.append([f"Rerun: {rerun(case, command)}"])
    return _paragraphs(blocks)


def introduction(example: Counterexample) -> str:
    """The sentence that stands above a generated input."""
    if example.shrunk:
        return "This is the smallest input that the grader found on which your code fails:"
    return "This is the input on which your code fails:"


def _paragraphs(blocks: list[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def explain_loading(failure: LoadFailure) -> str:
    case = failure.case
    blocks = [wrapped(case.message), _traceback(case), _output(case.output)]
    return _paragraphs([*blocks, wrapped(failure.consequence)])


def rerun(case: CaseResult, command: str) -> str:
    """The command that grades only this case, or only its failing input."""
    if case.replay:
        return f"{command} --replay {case.replay}"
    return f"{command} -t {quoted(one_line(case.case_file or case.id))}"


def quoted(argument: str) -> str:
    """As one argument of a shell command."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([argument])
    return shlex.quote(argument)


def _traceback(case: CaseResult) -> list[str]:
    lines = []
    for frame, _ in groupby(case.traceback):  # Recursion repeats a frame.
        lines.append(f"  {frame.place}, in {frame.function}")
        if frame.source:
            lines.append(f"    | {frame.source}")
    return [one_line(line) for line in lines]


def _output(output: str) -> list[str]:
    lines = harmless(output).splitlines()
    if not lines:
        return []
    shown = [f"  | {line[:200]}" for line in lines[:OUTPUT_LINES]]
    if len(lines) > OUTPUT_LINES:
        shown.append(f"  (Add --json FILE to get the other {len(lines) - OUTPUT_LINES:,} lines.)")
    return ["Your code printed:", *shown]


def _saved(case: CaseResult, command: str) -> list[str]:
    from grader.reports.case_file import offered_file  # A run with no failure is spared PyYAML.

    lines = harmless(offered_file(case)).splitlines()
    if not 0 < len(lines) <= CASE_FILE_LINES:
        return []
    heading = f"To try only this input, save this as small.yaml and run `{command} -t small.yaml`:"
    return [heading, *(f"  {line}" for line in lines)]
