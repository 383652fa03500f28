"""The lines that an instructor pastes into a case file to give one mistake a hint."""

import os
import textwrap
from collections.abc import Mapping
from pathlib import Path

from grader.course.load import Course
from grader.course.model import HINT_PLACEHOLDER, Hint
from grader.grading.check import Check
from grader.grading.hints import normalised
from grader.record import CaseResult
from grader.reports.case_file import to_yaml
from grader.reports.html.staff import HintLines
from grader.reports.mistakes import Mistake

MAX_LENGTH = 4_000


def hint_lines(course: Course[Check], failures: Mapping[Mistake, CaseResult]) -> list[HintLines]:
    """The lines for each case file. `failures` has one for each smallest input in the group."""
    by_file: dict[Path, dict[Mistake, CaseResult]] = {}
    for mistake, failure in failures.items():
        for file in course.files.get(mistake.question, ()):
            if file.id == failure.id:
                by_file.setdefault(file.path, {})[mistake] = failure
    found = [_for_file(course, path, own) for path, own in by_file.items()]
    return [one for one in found if one.lines or one.written]


def _for_file(
    course: Course[Check], path: Path, failures: Mapping[Mistake, CaseResult]
) -> HintLines:
    case = course.case(path)
    written = []
    unwritten = {}
    for mistake, failure in failures.items():
        hint = _hint_for(case, failure)
        if not hint:
            continue
        texts = [own.text for own in case.hints if _is_same(own, hint)]
        written += texts
        if not texts:
            unwritten[mistake.key] = hint
    file = os.path.relpath(path, course.path.parent).replace(os.sep, "/")
    return HintLines(file, _as_yaml(unwritten), " ".join(dict.fromkeys(written)), case.hidden)


def _hint_for(case: Check, failure: CaseResult) -> Hint | None:
    """None if no hint could be matched: the failure has no input, or it ends the worker."""
    example = failure.counterexample
    if not (example and failure.wrong_answer):
        return None
    if failure.status == "timed_out" or failure.diagnosis:
        return None
    own = case.as_data()
    keys = {key: value for key, value in example.input.items() if value != own.get(key)}
    keys = {key: value for key, value in keys.items() if key not in case.IMPLIED}
    if len(str(keys)) + len(failure.wrong_answer.answer) > MAX_LENGTH:
        return None
    return Hint(failure.wrong_answer.answer, HINT_PLACEHOLDER, keys)


def _is_same(written: Hint, hint: Hint) -> bool:
    return normalised(written.answer) == hint.answer and written.input == _as_read(hint.input)


def _as_yaml(hints: Mapping[str, Hint]) -> str:
    """Several hints share one text by a YAML anchor, so that it is written only once."""
    if not hints:
        return ""
    texts = [HINT_PLACEHOLDER]
    if len(hints) > 1:
        anchor = f"hint_{next(iter(hints))}"
        texts = [f"&{anchor} {HINT_PLACEHOLDER}"] + [f"*{anchor}"] * (len(hints) - 1)
    lines = "\nhints:\n"
    for hint, text in zip(hints.values(), texts, strict=True):
        entry = to_yaml({"input": hint.input, "answer": hint.answer}) + f"text: {text}\n"
        lines += f"  - {textwrap.indent(entry, '    ').lstrip()}"
    return lines


def _as_read(data: object) -> object:
    """The data as a hint's `input` holds it, where each number is still text."""
    if isinstance(data, dict):
        return {key: _as_read(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_read(item) for item in data]
    return str(data)
