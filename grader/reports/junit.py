"""JUnit XML, with a suite for each question and a test for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain
from grader.reports.text import one_line

TAGS = {"skipped": "skipped", "grader_error": "error"}


def to_junit(result: Result, command: str = "grader grade") -> bytes:
    """GitLab ignores properties, so points are in the suites' names too."""
    root = Element("testsuites", name=_titled(result.course, result))
    root.extend([_suite(question, command) for question in result.questions])
    _count(root)
    indent(root)
    data: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return data + b"\n"


def _suite(question: QuestionResult, command: str) -> Element:
    suite = Element("testsuite", name=_titled(question.id, question))
    properties = SubElement(suite, "properties")
    for name, value in (("score", question.score), ("max_score", question.max_score)):
        SubElement(properties, "property", name=name, value=str(value))
    suite.extend([_test(case, question, command) for case in question.cases])
    _count(suite)
    return suite


def _test(case: CaseResult, question: QuestionResult, command: str) -> Element:
    # Neither name holds points, as GitLab follows a test from run to run by the two.
    test = Element("testcase", classname=question.id, name=one_line(case.id))
    points = f"{question.id} earns {question.score} of {question.max_score} points."
    text = f"{explain(case, command)}\n\n{points}".lstrip()
    if case.status == "passed":
        SubElement(test, "system-out").text = text
    else:
        tag, message = TAGS.get(case.status, "failure"), one_line(case.message)
        SubElement(test, tag, message=message, type=case.status).text = text
    return test


def _titled(name: str, scored: Result | QuestionResult) -> str:
    return f"{one_line(name)}: {scored.score} / {scored.max_score}"


def _count(parent: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        parent.set(attribute, str(len(list(parent.iter(tag)))))
