"""Which exception of the solution's is an answer, and which of a submission's counts as it.

An exception is given as its class and that class's bases, each as MODULE.NAME.
"""

import sys
from collections.abc import Collection, Sequence

SLIPS = ("NameError", "ImportError", "SyntaxError", "AttributeError", "RecursionError")
"""A submission's slip does not pass for a wider class that is asked for, such as Exception."""


def classes_of(error: BaseException) -> list[str]:
    return [f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__]


def required_exception(
    classes: Sequence[str], on_purpose: bool, listed: Collection[str]
) -> str | None:
    """The class that a submission must raise. None if the solution's exception is a bug.

    `on_purpose` is whether the solution has a `raise` for it, and `listed` is the case's `raises`.
    """
    if on_purpose:
        return _public_class(classes)
    wanted = set(map(_bare, listed))
    for name in map(_bare, classes):
        if name in wanted:
            return name
    return None


def advice_on_slip(exception: str) -> str:
    """What to tell an instructor whose solution raised this exception by accident."""
    return (
        " That exception comes from no `raise` of the solution's, so it is not taken for the "
        "right answer. Correct the solution or the input. If students must raise it too, add "
        f"`raises: [{exception}]` to the case."
    )


def counts_as(classes: Sequence[str], required: str) -> bool:
    """Whether a submission's exception is of the required class, or of a subclass."""
    names = [_bare(name) for name in classes]
    if required not in names:
        return False
    return not any(name in SLIPS for name in names[: names.index(required)])


def _public_class(classes: Sequence[str]) -> str:
    """A class of the solution's own must be raised itself.

    For one from a library, such as StatisticsError, the built-in class behind it will do, unless
    that is Exception, which says nothing.
    """
    for qualified in classes:
        module, _, name = qualified.rpartition(".")
        if qualified == "builtins.Exception" and "._" not in classes[0]:
            return _bare(classes[0])
        is_own = module.partition(".")[0] not in sys.stdlib_module_names
        if module == "builtins" or (is_own and not name.startswith("_")):
            return name
    return "Exception"


def _bare(name: str) -> str:
    return name.rpartition(".")[2]
