"""Call a judge of the instructor's own, which returns a bool or asserts."""

import dis
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from os.path import dirname
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from grader.authoring import CourseError, describe, failed_in
from grader.values.building import Builder
from grader.values.literals import parts
from grader.values.structures import Constant, Instance, Named

ROLES = ("got", "expected", "arguments")


class Ruling(NamedTuple):
    """Whether a result is right, and the text of the judge's `assert` if it gave one."""

    is_right: bool
    words: str = ""


class Judge(NamedTuple):
    """A function of the course, and the call whose result it judges."""

    name: str
    function: Callable[..., object]
    call: str
    arguments: tuple[object, ...]
    find: Callable[[str], object] | None = None
    """Finds a class of a given file by FILE.NAME, if the judge's own file does not import it."""

    def rule_on(self, got: object, expected: object) -> Ruling:
        """Raises `CourseError` if the judge is at fault."""
        asserts = self._accept_solution(expected) is None
        try:
            answer = self._answer(got, expected)
        except AssertionError as error:
            return Ruling(False, str(error).strip()[:500])
        except Exception:  # A result of the wrong shape may trip up a right judge.
            return Ruling(False)
        if answer is None and asserts:
            return Ruling(True)
        return Ruling(self._as_bool(answer))

    def _accept_solution(self, expected: object) -> object:
        try:
            answer = self._answer(expected, expected)
        except AssertionError:
            answer = False
        except Exception as error:
            raise failed_in(self.name, self.function, error) from None
        if answer is None and _can_assert(self.function):
            return None
        if not self._as_bool(answer):
            raise CourseError(
                f"{self.name} rejects the reference's own result of {self.call}. It must return "
                "True for a right result."
            )
        return answer

    def _answer(self, got: object, expected: object) -> object:
        values = {"got": got, "expected": expected, "arguments": self.arguments}
        builder = Builder(self._classes_in([expected, self.arguments]))
        # They are built anew, as the judge may change what it is given.
        return self.function(*(builder.build(values[role]) for role in _roles(self.function)))

    def _classes_in(self, value: object) -> dict[str, object]:
        """The classes and markers that the course's own values name, as the judge sees them."""
        variables = getattr(inspect.unwrap(self.function), "__globals__", {})
        scopes = [variables, *(vars(one) for one in variables.values() if inspect.ismodule(one))]
        named = [part for part in parts(value) if isinstance(part, Instance | Constant | Named)]
        found = {}
        for part in {part.name: part for part in named}.values():
            name = part.name.partition(".")[0]
            for scope in reversed(scopes):
                if name in scope:
                    found[name] = scope[name]
            if name not in found and not isinstance(part, Constant) and self.find:
                with suppress(CourseError):
                    found[name] = self.find(f"{part.module}.{name}")
        return found

    def _as_bool(self, answer: object) -> bool:
        is_numpy_bool = type(answer).__module__ == "numpy" and "bool" in type(answer).__name__
        if isinstance(answer, bool) or is_numpy_bool:
            return bool(answer)
        raise CourseError(
            f"The judge {self.name} returns {describe(answer)} on {self.call}. A judge must "
            "return True or False on every path, or else return nothing and use `assert`. To give "
            'a reason, write `assert condition, "the reason"`.'
        )


def _roles(function: Callable[..., object]) -> list[str]:
    """What each parameter gets. They come in the order of `ROLES`, unless their names differ."""
    parameters = inspect.signature(function).parameters.values()
    if [one.kind for one in parameters] == [inspect.Parameter.VAR_POSITIONAL]:
        return ["got", "expected"]
    names = [one.name for one in parameters if one.default is one.empty or one.name in ROLES]
    unnamed = [role for role in ROLES if role not in names[:3]]
    roles = []
    for name in names[:3]:
        if name in ROLES:
            roles.append(name)
        else:
            roles.append(unnamed.pop(0))
    return roles


@cache
def _can_assert(function: Callable[..., object]) -> bool:
    """Whether it or a helper asserts. If not, its None comes from a forgotten `return`."""
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return False
    codes = [function.__code__]
    folder = dirname(function.__code__.co_filename)
    for code in codes:
        for instruction in dis.get_instructions(code):
            is_text = isinstance(instruction.argval, str) and "CONST" in instruction.opname
            if not is_text and "assert" in f"{instruction.opname} {instruction.argrepr}".lower():
                return True
        used = [*code.co_consts, *map(function.__globals__.get, code.co_names)]
        modules = [one for one in used if inspect.ismodule(one)]
        used += [vars(module).get(name) for module in modules for name in code.co_names]
        for one in used:
            inner: Any = getattr(one, "__code__", one)
            is_own = isinstance(inner, CodeType) and dirname(inner.co_filename) == folder
            if is_own and inner not in codes:
                codes.append(inner)
    return False
