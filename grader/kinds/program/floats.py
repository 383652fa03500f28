"""Apply the rule for rounding errors to a run, whose numbers stand within text."""

import re

from grader.authoring import Reference
from grader.kinds.program.dialogue import text_of
from grader.kinds.program.runs import Run, try_solving
from grader.kinds.program.worker import Outcome
from grader.values import outputs, rounding
from grader.values.closeness import EXACT, Tolerance

NUMBER = re.compile(r"(?<![\w.])-?\d{1,20}(\.\d+)?(e[-+]?\d+)?(?![\w.])")


def default_tolerance(run: Run, expected: Outcome, reference: Reference) -> Tolerance:
    """How far a float may be from the one that the solution prints or writes on this run."""
    floats = floats_of(expected)
    if not floats:
        return EXACT

    def floats_on(numbers: list[float]) -> list[float]:
        return floats_of(try_solving(_with_numbers(run, numbers), reference))

    return rounding.tolerance_for(_numbers(run), floats, floats_on)


def floats_of(outcome: Outcome) -> list[float]:
    """All the floats of a run that may differ by rounding."""
    floats = outputs.floats_in(text_of(outcome.events, "output"))
    for file in outcome.files.values():
        floats += outputs.floats_in(file.text)
    return floats


def _numbers(run: Run) -> list[float]:
    """The numbers in all that a run is given, in the order in which `_with_numbers` takes them."""
    numbers: list[float] = []
    for text in (*run.lines, *run.arguments, *run.files.values()):
        for match in NUMBER.finditer(text):
            numbers.append(_number(match))
    return numbers


def _number(match: re.Match[str]) -> float:
    if any(match.groups()):
        return float(match[0])
    return int(match[0])


def _with_numbers(run: Run, numbers: list[float]) -> Run:
    waiting = iter(numbers)

    def replaced(match: re.Match[str]) -> str:
        number = next(waiting)
        if number == _number(match):
            return match[0]
        return repr(number)

    lines = tuple(NUMBER.sub(replaced, text) for text in run.lines)
    arguments = tuple(NUMBER.sub(replaced, text) for text in run.arguments)
    files = {name: NUMBER.sub(replaced, text) for name, text in run.files.items()}
    return Run(run.file, lines, arguments, files)
