"""The tests' side of the stand-in. No student code runs here, and nothing that comes is trusted.

Two rules keep the expected answers on this side. The operand of a comparison does not cross, and
the student's code can use the tests' objects only as `Access` allows.
"""

import operator
import os
import re
import sys
import types
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from importlib.machinery import ModuleSpec
from traceback import walk_stack
from typing import Any

from grader.kinds.tests.access_worker import Access
from grader.kinds.tests.crossing_worker import TESTS_FIRST
from grader.kinds.tests.handles_worker import OPERATORS, is_handle
from grader.kinds.tests.plain_worker import base_of
from grader.kinds.tests.sides_worker import Side
from grader.kinds.tests.surroundings_worker import (
    Patches,
    PatchWatcher,
    SharedFolder,
    StateWatcher,
    repeat,
)

QUERIES: dict[str, type] = {
    **dict.fromkeys(("startswith", "endswith", "find", "rfind"), str),
    **dict.fromkeys(("count", "index"), list),
    **dict.fromkeys(("issubset", "issuperset", "isdisjoint"), set),
    **dict.fromkeys(("difference", "symmetric_difference", "intersection", "union"), set),
}
"""The methods whose argument may be the expected answer, and the plain type that has each."""
NUMBERS = (int, float, complex, Decimal, Fraction)
COLLECTIONS = (list, tuple, set, frozenset, dict, str, bytes)
LAZY_ITEMS = 500


class Refused(AssertionError):
    """The stand-in does not allow this. The test fails even if it catches the exception."""


class _Iteration:
    """A long iteration fetches its items ahead, as each crossing takes far longer than an item."""

    def __init__(self) -> None:
        self._taken = 0
        self._ready: deque[object] = deque()
        self._error: BaseException | None = None

    def next(self, side: Side, iterator: object) -> object:
        self._taken += 1
        if self._taken <= LAZY_ITEMS:
            return side.ask("special", iterator, "__next__", ())
        if not (self._ready or self._error):
            items, self._error = side.ask("next items", iterator, min(self._taken // 8, LAZY_ITEMS))
            self._ready.extend(items)
        if self._ready:
            return self._ready.popleft()
        error = self._error or StopIteration()
        self._error = None
        raise error


class TestsSide(Side):
    """It also is the finder and the loader of the student's modules."""

    def __init__(
        self,
        exchange: Callable[[str], str],
        files: Mapping[str, bytes],
        uses: Sequence[str],
        operands: Collection[int] | None,
    ) -> None:
        """`operands` are the places where one may cross. With None, one may cross anywhere."""
        super().__init__(exchange, TESTS_FIRST)
        self.folder = SharedFolder(self.root, protected=files)
        self.refusals: list[str] = []
        self.operands_sent: set[int] = set()
        self._operands = operands
        self._uses = uses
        self._lines = {os.path.normpath(f"{self.root}/{n}"): files[n].splitlines() for n in files}
        self._access = Access(self._lines, self.crossing.passed_classes)
        self._unsent_data = [name for name in files if not name.endswith(".py")]
        self._modules: dict[str, list[StandIn]] = {}
        self._state = StateWatcher()
        self._watcher = PatchWatcher()
        self._patches: Patches = ()
        self._depth = 0
        self._iterations: dict[int, _Iteration] = defaultdict(_Iteration)

    # The student's modules.

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in {use.partition(".")[0] for use in self._uses}:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: "StandIn") -> None:
        name = module.__name__
        handle = self.ask("import", name, name in self._modules)
        self._modules.setdefault(name, []).append(module)  # This keeps its `id` in use.
        self.crossing.alias(module, handle)
        # `import *` brings only the solution's names, so that it replaces none of the tests' own.
        used = [use.rpartition(".") for use in self._uses]
        public = [inner for outer, _, inner in used if outer == name and hasattr(handle, inner)]
        vars(module).update(_handle=handle, __all__=public, __doc__=handle.__doc__)

    # What the tests do with a handle.

    def ask(self, operation: str, *arguments: object) -> Any:
        with self._turn:
            if not self._depth and not self.crossing.is_busy:
                self.crossing.forget_old_containers()
            self._depth += 1
            try:
                result = super().ask(operation, *arguments)
            finally:
                self._depth -= 1
                if kind := self.crossing.met_equal_to_all:
                    self.crossing.met_equal_to_all = None
                    self._refuse(f"An object of {kind.__name__} claims to be equal to anything.")
        if (type(result).__module__, type(result).__name__) == ("builtins", "coroutine"):
            return self._awaited(result)
        return result

    async def _awaited(self, coroutine: object) -> Any:
        return self.ask("await", coroutine)

    def attribute(self, handle: Any, name: str) -> Any:
        if name not in QUERIES or self._may_send_operand(name):
            return super().attribute(handle, name)
        base = base_of(type(handle))
        if hasattr(base, name):
            return getattr(base, name).__get__(handle)
        found = super().attribute(handle, name)
        if not callable(found):
            return found
        return getattr(QUERIES[name](handle), name)

    def special(self, handle: Any, name: str, arguments: tuple[Any, ...]) -> Any:
        if name == "__next__":
            return self._iterations[id(handle)].next(self, handle)
        has_operand = name == "__eq__" or name in OPERATORS
        if not has_operand or is_handle(arguments[0]):
            return super().special(handle, name, arguments)
        if name == "__eq__":
            return self._equals_plain(handle, arguments[0])
        if self._may_send_operand(OPERATORS[name]):
            return super().special(handle, name, arguments)
        return self._apply_here(handle, name, arguments[0])

    def _equals_plain(self, handle: Any, expected: object) -> Any:
        """The object shows its value, and must then also say that it equals that value."""
        base = base_of(type(handle))
        if base is not object:
            return base.__eq__(handle, expected)
        if self.crossing.is_busy:
            return NotImplemented
        value = _as_plain(handle, expected)
        if value is None or value != expected:
            return NotImplemented
        return super().special(handle, "__eq__", (value,))

    def _apply_here(self, handle: Any, name: str, operand: object) -> Any:
        """Apply an operator to the object's plain value, so that the operand stays here."""
        base = base_of(type(handle))
        if hasattr(base, name) and base is not object:
            return getattr(base, name)(handle, operand)
        if name == "__contains__" and hasattr(type(handle), "__iter__"):
            return operand in iter(handle)
        value = _as_plain(handle, operand)
        if value is None or name == "__contains__":
            what = f"{name} of {type(handle).__name__}"
            self._refuse(f"The test would give a plain value to {what}. The solution needs none.")
        if name == f"__r{OPERATORS[name]}__":
            return getattr(operator, f"__{OPERATORS[name]}__")(operand, value)
        return getattr(operator, name)(value, operand)

    def _may_send_operand(self, family: str) -> bool:
        """It may only where the solution needed that. A place is known by the text of its line."""
        line = b""
        for frame, number in walk_stack(sys._getframe()):
            if lines := self._lines.get(frame.f_code.co_filename):
                line = lines[(number or 1) - 1].strip()
                break
        place = zlib.crc32(family.encode() + line)
        if self._operands is None:
            self.operands_sent.add(place)
            return True
        return place in self._operands

    def _refuse(self, reason: str) -> None:
        self.refusals.append(reason)
        raise Refused(reason)

    # What the student's code does with an object of the tests.

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        target = arguments[0]
        name = ""
        if operation in ("special", "getattr", "setattr", "delattr"):
            name = arguments[1]
        is_ours = self.knows(target) and not is_handle(target)
        if not (is_ours and type(name) is str and self._access.allows(operation, target, name)):
            kind = type(target).__name__
            raise AttributeError(f"The stand-in allows no {operation} {name} on the test's {kind}.")
        return super().perform(operation, arguments)

    # What surrounds the code.

    def begin_test(self) -> None:
        """Each test starts from the same random state, as it does in the plain run."""
        self._state.note_seed()

    def take(self, news: Any, surroundings: dict[str, Any]) -> None:
        super().take(news, surroundings)
        repeat(news)

    def news(self) -> Patches | None:
        """The patches, if they have changed."""
        patches = self._watcher.patches()
        if _identities(patches) == _identities(self._patches):
            return None
        self._patches = patches
        return patches

    def surroundings(self, text: str) -> dict[str, Any]:
        """A data file of the course's crosses only if the test passes its name, or its folder's."""
        named = [name for name in self._unsent_data if _is_named(name, text)]
        self._unsent_data = [name for name in self._unsent_data if name not in named]
        return {"files": self.folder.changes(also=named), **self._state.changes()}


class StandIn(types.ModuleType):
    """What the tests get when they import a module of the student's."""

    def __getattr__(self, name: str) -> Any:
        if "_handle" not in vars(self) or name in ("__file__", "__warningregistry__"):
            raise AttributeError(name)
        return getattr(vars(self)["_handle"], name)

    def __setattr__(self, name: str, value: object) -> None:
        if "_handle" in vars(self) and name not in vars(self):
            setattr(vars(self)["_handle"], name, value)
        else:
            vars(self)[name] = value

    def __delattr__(self, name: str) -> None:
        delattr(vars(self)["_handle"], name)

    def __dir__(self) -> list[str]:
        return dir(vars(self)["_handle"])


def _identities(patches: Patches) -> list[tuple[str, str, int]]:
    return [(module, name, id(value)) for module, name, value in patches]


def _is_named(file: str, text: str) -> bool:
    """Whether a string in this JSON ends in the name of the file, or of one of its folders."""
    ends = "|".join(map(re.escape, file.split("/")))
    return bool(re.search(rf'["/\\]({ends})/?"', text))


def _as_plain(handle: Any, like: object) -> object:
    """The object as a value of the same plain type as another, or None if it has no such value."""
    kind = base_of(type(like))
    with suppress(Exception):
        if kind in COLLECTIONS:
            return kind(handle)
        if kind in NUMBERS and hasattr(type(handle), "__index__"):
            return int(handle)
        if kind is complex:
            return complex(handle)
        if kind in NUMBERS:
            return float(handle)
    return None
