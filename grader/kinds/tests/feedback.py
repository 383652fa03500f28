"""Put a test's failure into words. A plain run can forge one, so it is only ever shown."""

import ast
import json
import re
from collections.abc import Iterable
from textwrap import dedent

from grader.authoring import Counterexample, Facts, decode_source
from grader.kinds.tests.pytest_worker import Failure
from grader.kinds.tests.records import Sources, Test

CODE_LINES = 14
RESULT_LINES = 20
WIDTH = 300


def example_of(test: Test, failure: Failure, sources: Sources, with_text: bool) -> Counterexample:
    """The test's code as far as the line that failed, and the values that it met."""
    facts: Facts = [("Test", f"{sources.file}::{test.name}")]
    if failure.subtest:
        facts.append(("Subtest", failure.subtest[:WIDTH]))
    for file, line in failure.places[:2]:
        if file.endswith(".py") and (code := _code_up_to(sources.files.get(file, b""), line)):
            label = f"Up to line {line}"
            if file != sources.file:
                label += f" of {file}"
            facts.append((label, code))
    if with_text:
        lines = failure.text.strip().splitlines()[:RESULT_LINES]
        facts.append(("Result", "\n".join(line[:WIDTH] for line in lines)))
    return Counterexample(input={"kind": "tests", "file": sources.file}, facts=facts)


def in_a_line(failure: Failure) -> str:
    """The start of the text and its place, as a sentence."""
    text = " ".join(failure.text.strip().partition("\n")[0].split())[:WIDTH].rstrip(".")
    if failure.places:
        file, line = failure.places[-1]
        text += f" ({file[:WIDTH]}, line {line})"
    return f"{text}."


def trust_line(entries: Iterable[str]) -> str:
    """The line of a case file that trusts these tests."""
    words = []
    for entry in dict.fromkeys(entries):
        if not re.fullmatch(r"\w+", entry):
            entry = json.dumps(entry, ensure_ascii=False)
        words.append(entry)
    return f"trust: [{', '.join(words)}]"


def _code_up_to(code: bytes, line: int) -> str:
    """The statement on this line, and what comes before it in its function."""
    text = decode_source(code)
    statements = [
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    if not statements:
        return ""
    innermost = max(statements, key=lambda node: node.lineno)
    first = innermost.lineno
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = min(first, node.lineno)
    lines = re.split(r"\r\n|\r|\n", text)[first - 1 : innermost.end_lineno]
    shown = [one.rstrip()[:WIDTH] for one in lines if one.strip()]
    return dedent("\n".join(shown[-CODE_LINES:]))
