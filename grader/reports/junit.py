"""JUnit XML, with a suite for each question and a test for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.record import CaseResult, QuestionResult, Result
from grader.reports.failure import explain
from grader.reports.progress import by_hand
from grader.reports.text import harmless, one_line

TAGS = {"skipped": "skipped", "grader_error": "error"}


def to_junit(result: Result, command: str = "grader grade") -> bytes:
    """GitLab follows a test by its suite, class and name, so none of those holds points."""
    title = f"{one_line(result.course)}: {result.score} / {result.max_score}"
    root = Element("testsuites", name=title)
    root.extend([_suite(question, command) for question in result.questions])
    _count(root)
    indent(root)
    data: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return data + b"\n"


def _suite(question: QuestionResult, command: str) -> Element:
    suite = Element("testsuite", name=question.id)
    properties = SubElement(suite, "properties")
    for name, value in (("score", question.score), ("max_score", question.max_score)):
        SubElement(properties, "property", name=name, value=str(value))
    if question.extra_credit:
        SubElement(properties, "property", name="extra_credit", value="true")
    suite.extend([_test(case, question, command) for case in question.cases])
    if question.manual:
        test = SubElement(suite, "testcase", classname=question.id, name=question.id)
        SubElement(test, "skipped", message=f"This question is {by_hand(question)}.")
    _count(suite)
    return suite


def _test(case: CaseResult, question: QuestionResult, command: str) -> Element:
    test = Element("testcase", classname=question.id, name=one_line(case.id))
    # GitLab ignores properties, so the points are in the text too.
    unit = "points"
    usual_tag = "failure"
    if question.extra_credit:
        unit = "points of extra credit"
        usual_tag = "skipped"  # A failure would fail the build, which extra credit never does.
    points = f"{question.id} earns {question.score} of {question.max_score} {unit}."
    text = harmless(f"{explain(case, command)}\n\n{points}".lstrip())
    if case.status == "passed":
        SubElement(test, "system-out").text = text
    else:
        tag = TAGS.get(case.status, usual_tag)
        SubElement(test, tag, message=one_line(case.message), type=case.status).text = text
    return test


def _count(parent: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        parent.set(attribute, str(len(list(parent.iter(tag)))))
