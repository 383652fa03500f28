"""A counterexample as a case file that can be saved and rerun."""

from typing import Any

import yaml


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _number(dumper: yaml.SafeDumper, value: float) -> yaml.Node:
    whole = value.is_integer() and abs(value) < 1e15
    return dumper.represent_int(int(value)) if whole else dumper.represent_float(value)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(float, _number)


def to_yaml(data: dict[str, Any]) -> str:
    flow = None if any(isinstance(value, dict | list) for value in data.values()) else False
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, default_flow_style=flow, allow_unicode=True
    )


def case_file(question: str, data: dict[str, Any]) -> str:
    return to_yaml({"question": question, **data})
