"""A counterexample as a case file that can be saved and rerun."""

from collections.abc import Mapping

import yaml

from grader.record import CaseResult

MAX_SIZE = 100
"""The greatest size of a generated input that is offered as a case file."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    if "\n" in text:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|")
    return dumper.represent_str(text)


def _number(dumper: yaml.SafeDumper, value: float) -> yaml.Node:
    if value.is_integer() and abs(value) < 1e15:
        return dumper.represent_int(int(value))
    return dumper.represent_float(value)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(float, _number)


def to_yaml(data: Mapping[str, object]) -> str:
    """A list or a mapping of plain values is written on one line, unless it is the whole data."""
    flow: bool | None = False
    if any(isinstance(value, dict | list) for value in data.values()):
        flow = None
    return yaml.dump(
        dict(data), Dumper=_Dumper, sort_keys=False, default_flow_style=flow, allow_unicode=True
    )


def case_file(question: str, data: Mapping[str, object]) -> str:
    return to_yaml({"question": question, **data})


def offered_file(case: CaseResult) -> str:
    """Empty unless the input was generated, is small, and has no line that replays it."""
    example = case.counterexample
    if case.replay or not example or not example.generated or example.size > MAX_SIZE:
        return ""
    return case_file(case.id.partition("/")[0], example.case_keys())
