"""The lines that an instructor pastes into a case file to give one mistake a hint."""

import os
import textwrap

from grader.course.load import Course
from grader.course.model import HINT_PLACEHOLDER
from grader.grading.check import Check
from grader.grading.hints import normalised
from grader.record import CaseResult
from grader.reports.case_file import to_yaml
from grader.reports.html.staff import HintLines

MAX_LENGTH = 4_000


def hint_lines(course: Course[Check], question: str, failure: CaseResult) -> HintLines | None:
    """None if no hint could be matched: the failure has no input, or takes too long to show."""
    paths = {file.id: file.path for file in course.files.get(question, ())}
    example = failure.counterexample
    if not (example and failure.wrong_answer and failure.id in paths):
        return None
    if failure.status == "timed_out" or failure.diagnosis:
        return None
    path = paths[failure.id]
    case = course.case(path)
    own = case.as_data()
    keys = {key: value for key, value in example.input.items() if value != own.get(key)}
    keys = {key: value for key, value in keys.items() if key not in case.IMPLIED}
    answer = failure.wrong_answer.answer
    entry = to_yaml({"input": keys, "answer": answer, "text": HINT_PLACEHOLDER})
    if len(entry) > MAX_LENGTH:
        return None
    lines = f"\nhints:\n  - {textwrap.indent(entry, '    ').lstrip()}"
    written = [
        hint.text
        for hint in case.hints
        if normalised(hint.answer) == answer and hint.input == _as_read(keys)
    ]
    file = os.path.relpath(path, course.path.parent).replace(os.sep, "/")
    return HintLines(file, lines, " ".join(written))


def _as_read(data: object) -> object:
    """The data as a hint's `input` holds it, where each number is still text."""
    if isinstance(data, dict):
        return {key: _as_read(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_read(item) for item in data]
    return str(data)
