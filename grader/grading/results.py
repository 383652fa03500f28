"""Read a result file. Each counterexample comes back as the class that its kind of case has."""

from collections.abc import Mapping
from contextlib import suppress
from typing import cast

import msgspec

from grader._moved import released
from grader.counterexample import CaseKeys, Counterexample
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
    result, kinds = msgspec.json.decode(data, type=Result), kinds or Topics()
    questions = msgspec.json.decode(data, type=_Result).questions
    stored = (case.counterexample for question in questions for case in question.cases)
    for case, keys in zip(result.cases, stored, strict=True):
        if keys and case.kind in kinds:
            case.counterexample = msgspec.convert(keys, _class_for(keys, kinds[case.kind]))
        elif keys:
            # Without its topic, a counterexample may keep only the general keys, decoded above.
            with suppress(ImportError, msgspec.ValidationError):
                case.counterexample = msgspec.convert(keys, _class_for(keys, Check))
    return result


def _class_for(keys: CaseKeys, check: type) -> type[Counterexample]:
    own = check.EXAMPLE if issubclass(check, Check) else Counterexample
    # A kind that was written for the first release may use any of that release's keys.
    return (
        own
        if keys.keys() <= {*own.__struct_fields__}
        else cast(type[Counterexample], released("Counterexample"))
    )
