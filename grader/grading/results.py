"""Read a result file. Each counterexample comes back as the class that its kind of case has."""

from collections.abc import Mapping

import msgspec

from grader.counterexample import CaseKeys
from grader.course.topics import Topics
from grader.grading.check import Check
from grader.record import Result


class _Case(msgspec.Struct):
    counterexample: CaseKeys | None = None


class _Question(msgspec.Struct):
    cases: list[_Case]


class _Result(msgspec.Struct):
    questions: list[_Question]


def from_json(data: bytes, kinds: Mapping[str, type] | None = None) -> Result:
    """`kinds` are a course's. By default, they are the built-in ones."""
    kinds = kinds or Topics()
    result = msgspec.json.decode(data, type=Result)
    questions = msgspec.json.decode(data, type=_Result).questions
    stored = [case.counterexample for question in questions for case in question.cases]
    for case, keys in zip(result.cases, stored, strict=True):
        # Without its topic, a counterexample keeps only the general keys, decoded above.
        if not keys or case.kind not in kinds:
            continue
        kind = kinds[case.kind]
        if issubclass(kind, Check):
            case.counterexample = msgspec.convert(keys, kind.EXAMPLE)
    return result
