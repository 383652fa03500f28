"""Whether a value, or an exception, counts as the reference's."""

import cmath
import re
import sys
from collections.abc import Collection, Sequence

from grader.authoring import Frame
from grader.kinds.function.literals import literal

MISTAKES = ("NameError", "ImportError", "SyntaxError", "AttributeError", "RecursionError")
"""A reference that raises one of these has a bug. Any other exception is its answer."""
_NUMBERS = (int, float, complex)
_SETS = (set, frozenset)


def same(got: object, due: object, tolerance: float = 0) -> bool:
    """As `==`, but numbers may differ by `tolerance`, and nan equals nan."""
    if got == due:
        return True
    if isinstance(got, _NUMBERS) and isinstance(due, _NUMBERS):
        return _close(got, due, tolerance)
    if isinstance(got, dict) and isinstance(due, dict):
        return got.keys() == due.keys() and all(same(got[k], due[k], tolerance) for k in due)
    if isinstance(got, _SETS) and isinstance(due, _SETS):
        return same_items(got, due, tolerance)
    if isinstance(got, list | tuple) and isinstance(due, list | tuple) and type(got) is type(due):
        pairs = zip(got, due, strict=False)
        return len(got) == len(due) and all(same(a, b, tolerance) for a, b in pairs)
    return False


def _close(got: complex, due: complex, tolerance: float) -> bool:
    if isinstance(got, int) and isinstance(due, int):  # Whole numbers have no rounding to forgive.
        return abs(got - due) <= tolerance
    try:
        if cmath.isnan(got) and cmath.isnan(due):
            return True
        return bool(tolerance) and cmath.isclose(got, due, rel_tol=tolerance, abs_tol=tolerance)
    except OverflowError:
        return False


def same_items(got: object, due: object, tolerance: float = 0) -> bool:
    """The same items, each as often, in any order and in a list, a tuple or a set."""
    if not (isinstance(got, (list, tuple, *_SETS)) and isinstance(due, (list, tuple, *_SETS))):
        return same(got, due, tolerance)
    if len(got) != len(due):
        return False
    # In like order, nearly every item is found at the first place that is tried.
    left = _ordered(got)[::-1]
    for item in _ordered(due):
        places = reversed(range(len(left)))
        if (n := next((n for n in places if same(left[n], item, tolerance)), None)) is None:
            return False
        del left[n]
    return True


def _ordered(items: Collection[object]) -> list[object]:
    try:
        return sorted(items)  # type: ignore[type-var]
    except TypeError:
        return sorted(items, key=literal)


def is_mistake(classes: Sequence[str]) -> bool:
    return any(f"builtins.{name}" in classes for name in MISTAKES)


def required_exception(classes: Sequence[str]) -> str:
    """The class that a submission must raise, given the reference's and that one's bases.

    A class of the reference's own must be raised itself. For one from a library, such as
    StatisticsError, the built-in class behind it will do, unless that says nothing.
    """
    for qualified in classes:
        module, _, name = qualified.rpartition(".")
        own = module.partition(".")[0] not in sys.stdlib_module_names
        if module == "builtins" and name == "Exception" and not classes[0].count("._"):
            return classes[0].rpartition(".")[2]
        if module == "builtins" or (own and not name.startswith("_")):
            return name
    return "Exception"


def by_accident(call: str, exception: str, frames: Sequence[Frame]) -> str:
    """A warning, if no line of the reference raises this exception on purpose."""
    if not frames or re.search(r"\b(raise|assert)\b", frames[-1].source):
        return ""
    return (
        f"{call} raises {exception} at reference/{frames[-1].file}, line {frames[-1].line}, which "
        "has no `raise`. Students must raise it too. If that is a bug, correct it. If it is "
        "meant, raise it yourself and say so in the docstring."
    )
