"""The facts of a counterexample on the page, with the marks for what was done and expected."""

from typing import NamedTuple

from markupsafe import Markup

from grader.counterexample import Counterexample
from grader.record import CaseResult
from grader.reports.html.filters import marked
from grader.reports.pictures import settings

EXPECTED = ("Expected", "One right")
DONE = ("You", "After the call")
"""How the name of a fact starts, if it holds what was expected or what the code did."""
TEST_RESULT = "Result"
"""What a failed test reports. The test's own code says what was expected."""


class Fact(NamedTuple):
    name: str
    value: str | Markup
    mark: str = ""
    """Either "did" or "due", if it has one."""


def expected_in(case: CaseResult) -> str:
    """What was expected in place of the wrong answer, if that can be said in one line."""
    if not (case.counterexample and case.wrong_answer and case.wrong_answer.input):
        return ""
    for name, value in case.counterexample.facts:
        if name.startswith(EXPECTED) and "\n" not in value:
            return value
    return ""


def page_facts(example: Counterexample, has_scenes: bool) -> list[Fact]:
    """List the facts. One that says what the code did is marked if the expected one follows it."""
    details = example.page_details()
    if not has_scenes:
        details = example.details() or details
    facts = [Fact(name, marked(value)) for name, value in details]
    facts += [Fact(name, value) for name, value in example.facts]
    if not (facts or has_scenes or example.picture() or example.all_figures()):
        facts = [Fact(name, value) for name, value in settings(example)]
    for n, fact in enumerate(facts):
        if fact.name == TEST_RESULT:
            facts[n] = fact._replace(mark="did")
        if not fact.name.startswith(EXPECTED):
            continue
        facts[n] = fact._replace(mark="due")
        if n > 0 and facts[n - 1].name.startswith(DONE):
            facts[n - 1] = facts[n - 1]._replace(mark="did")
    return facts
