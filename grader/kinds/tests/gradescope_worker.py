"""What a test file gets when it imports gradescope-utils, so that no one has to install that.

As in its version 0.5, a decorator leaves an attribute on the test, which `labels_of` reads.
"""

import functools
import math
import numbers
import os
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from msgspec import Struct

PACKAGE = "gradescope_utils"
Decorator = Callable[[Any], Any]


class Labels(Struct):
    """What the decorators say about one test."""

    weight: str | None = None
    """As text, since it may be no number."""
    number: str = ""
    tags: tuple[str, ...] = ()
    visibility: str = ""
    error_text: str = ""
    is_leaderboard: bool = False


def labels_of(test: object) -> Labels:
    def text(name: str) -> str:
        return str(getattr(test, name, None) or "")

    labels = Labels(
        number=text("__number__"),
        tags=tuple(map(str, getattr(test, "__tags__", None) or ())),
        visibility=text("__visibility__"),
        error_text=text("__hide_errors__"),
        is_leaderboard=bool(text("__leaderboard_column__")),
    )
    weight = getattr(test, "__weight__", None)
    if isinstance(weight, numbers.Real):
        labels.weight = str(float(weight))
    elif weight is not None:
        labels.weight = repr(weight)
    return labels


def _setting(attribute: str, value: object) -> Decorator:
    def decorate(test: Any) -> Any:
        setattr(test, attribute, value)
        return test

    return decorate


def _passing(test: Any, **more: object) -> Any:
    @functools.wraps(test)
    def with_more(*arguments: object, **keywords: object) -> object:
        return test(*arguments, **(keywords | more))

    return with_more


def _runner(*arguments: object, **keywords: object) -> None:
    raise RuntimeError('Move JSONTestRunner under `if __name__ == "__main__":`.')


class Utilities:
    """The library's functions, for one run of a test file."""

    def __init__(self) -> None:
        self.score: float | None = None
        """What the running test has last given to `set_score`."""
        self.submission: str | None = None
        """Its folder. The stand-in has none, and leaves missing files to the plain run."""

    def modules(self) -> dict[str, ModuleType]:
        decorators: dict[str, Any] = {
            "weight": lambda val: _setting("__weight__", val),
            "number": lambda val: _setting("__number__", str(val)),
            "visibility": lambda val: _setting("__visibility__", val),
            "hide_errors": lambda val="Test failed": _setting("__hide_errors__", val),
            "tags": lambda *tags: _setting("__tags__", tags),
            "leaderboard": self._leaderboard,
            "partial_credit": self._partial_credit,
        }
        inner = f"{PACKAGE}.autograder_utils"
        contents: dict[str, dict[str, Any]] = {
            PACKAGE: {"__path__": []},
            inner: {"__path__": []},
            f"{inner}.decorators": decorators,
            f"{inner}.json_test_runner": {"JSONTestRunner": _runner},
            f"{inner}.files": {"check_submitted_files": self._missing, "SUBMISSION_BASE": "."},
        }
        modules: dict[str, ModuleType] = {}
        for name, members in contents.items():
            modules[name] = ModuleType(name)
            vars(modules[name]).update(members)
            parent, _, last = name.rpartition(".")
            if parent:
                setattr(modules[parent], last, modules[name])
        return modules

    def _partial_credit(self, weight: object) -> Decorator:
        weigh = _setting("__weight__", weight)
        return lambda test: weigh(_passing(test, set_score=self._set_score))

    def _set_score(self, score: Any) -> None:
        if score is not None and not math.isfinite(score := float(score)):
            raise ValueError(f"A score cannot be {score}.")
        self.score = score

    def _leaderboard(self, column_name: str, sort_order: str = "desc") -> Decorator:
        """The grader keeps no leaderboard, so the value goes nowhere."""
        mark = _setting("__leaderboard_column__", column_name)
        return lambda test: mark(_passing(test, set_leaderboard_value=lambda value: None))

    def _missing(self, paths: Iterable[str], base: str = ".") -> list[str]:
        if self.submission is None:
            return []
        if os.path.isabs(base):  # It is a place on Gradescope's machine.
            base = str(base).partition("/submission")[2].strip("/")
        folder = os.path.join(self.submission, base)
        return [path for path in paths if not os.path.isfile(os.path.join(folder, path))]
