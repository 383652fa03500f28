"""What the student's code may do with an object that a test has handed over.

With the wrong attribute it could reach the expected answer or the verdict, so all is refused that
is not listed here.
"""

import io
import re
import sys
import types
from collections.abc import Collection

from grader.kinds.tests.handles_worker import SPECIAL, TEXTS
from grader.kinds.tests.plain_worker import base_of

LABELS = ("__name__", "__qualname__", "__module__", "__doc__")
OF_GENERATORS = ("send", "throw", "close")
OPEN_TYPES = (io.IOBase, types.SimpleNamespace, re.Pattern, BaseException)
OPEN_MODULES = ("random", "tempfile")
FRAMEWORKS = ("_pytest", "unittest.case", "pluggy")


class Access:
    """The rules, for the tests in these files."""

    def __init__(self, paths: Collection[str], passed_classes: Collection[type]) -> None:
        """`passed_classes` have crossed as values, and not only as the types of values."""
        self._paths = paths
        self._passed_classes = passed_classes

    def allows(self, operation: str, target: object, name: str) -> bool:
        """`name` is that of the attribute or the special method, if the operation has one."""
        if operation == "special" and name in TEXTS:
            return True
        kind = target if isinstance(target, type) else type(target)
        if _is_of_framework(kind):
            return False
        if target is kind and not (kind in self._passed_classes or self._is_own(kind)):
            return False
        if operation == "special":
            return name in SPECIAL
        if operation in ("call", "copy", "deepcopy"):
            return True
        if operation == "getattr":
            return name in LABELS or self._shows(target, kind, name)
        if operation in ("setattr", "delattr"):
            is_method = callable(getattr(kind, name, None))
            return not (is_method or name.startswith("__")) and self._shows(target, kind, name)
        return False

    def _is_own(self, kind: type) -> bool:
        """Whether the tests define this class, as they do a fake or a node to hand over."""
        return getattr(sys.modules.get(kind.__module__), "__file__", None) in self._paths

    def _shows(self, target: object, kind: type, name: str) -> bool:
        mock = sys.modules["unittest.mock"]
        if isinstance(target, mock.NonCallableMock | types.FunctionType):  # Either may be a mock.
            is_of_mock = name in dir(mock.Mock) or name in ("method_calls", "mock")
            return not (is_of_mock or name.startswith(("_", "assert", "mock_")))
        if isinstance(target, types.GeneratorType):
            return name in OF_GENERATORS
        if issubclass(kind, str) and name.startswith("format"):  # It can follow any attribute.
            return False
        if self._is_own(kind) or kind.__module__ == "dataclasses":
            is_state = name == "__dataclass_fields__" or (name == "__dict__" and target is not kind)
            return is_state or not name.startswith("__")
        is_plain = base_of(type(target)) is not object
        is_listed = isinstance(target, OPEN_TYPES) or kind.__module__ in OPEN_MODULES
        return (is_plain or is_listed) and not name.startswith("_")


def _is_of_framework(kind: type) -> bool:
    """Through a TestCase, or an object of pytest's, the student's code could reach the verdict."""
    if issubclass(kind, io.IOBase):
        return False
    return any(ancestor.__module__.startswith(FRAMEWORKS) for ancestor in kind.__mro__)
