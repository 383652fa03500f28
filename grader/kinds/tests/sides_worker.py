"""The two sides of the stand-in talk to each other. This is what they share, and the student's side.

A message asks for an operation on an object, or answers the latest such question. While one side
waits for its answer, it serves the questions of the other. The grader only passes the text on.
"""

import copy
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from json import dumps, loads
from os import getcwd
from threading import RLock
from typing import Any, NoReturn

from grader.kinds.tests.crossing_worker import STUDENTS_FIRST, Crossing
from grader.kinds.tests.surroundings_worker import Patcher, Remarks, SharedFolder, set_state

ROOT_MARK = "<working folder 5f3a>"
"""It stands for the path of the working folder, which differs between the sides."""


def _call_special(target: object, name: str, arguments: tuple[object, ...]) -> object:
    """Python looks for a special method in the class only, and binds it only if it can be bound."""
    kind = type(target)
    method = next(vars(owner)[name] for owner in kind.__mro__ if name in vars(owner))
    if hasattr(type(method), "__get__"):
        method = method.__get__(target, kind)
    return method(*arguments)


OPERATIONS: dict[str, Callable[..., object]] = {
    "call": lambda function, arguments, keywords: function(*arguments, **dict(keywords)),
    "special": _call_special,
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "dir": dir,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}


class Side:
    """One end of the conversation."""

    folder: SharedFolder

    def __init__(self, exchange: Callable[[str], str], first_number: int) -> None:
        """`exchange` sends a message, and returns the next one from the other side."""
        self.crossing = Crossing(self, first_number)
        self.root = getcwd()
        self._root_in_json = dumps(self.root)[1:-1]
        self._exchange = exchange
        self._turn = RLock()
        """Threads take turns, as there is only one conversation."""

    def knows(self, value: object) -> bool:
        return self.crossing.knows(value)

    def attribute(self, handle: object, name: str) -> Any:
        return self.ask("getattr", handle, name)

    def special(self, handle: object, name: str, arguments: tuple[Any, ...]) -> Any:
        with self._turn:
            if name == "__eq__" and self.crossing.is_busy:  # A set or a dict is being filled.
                return handle is arguments[0]
            return self.ask("special", handle, name, arguments)

    def ask(self, operation: str, *arguments: object) -> Any:
        """Have the other side do this. What it raises there is raised here."""
        with self._turn:
            if self.crossing.is_busy:
                raise RuntimeError("An object was used while a value crossed the stand-in.")
            kind, value = self._read(self._exchange(self._write(operation, arguments)))
            while kind not in ("returned", "raised"):
                answer = self._answer(*self._outcome(kind, value))
                kind, value = self._read(self._exchange(answer))
        if kind == "raised":
            raise value
        return value

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        return OPERATIONS[operation](*arguments)

    def news(self) -> object:
        """Values that go to the other side with the next message, whatever that says."""
        raise NotImplementedError

    def surroundings(self, text: str) -> dict[str, Any]:
        """What else has changed around the code, for the message whose body is this text."""
        return {"files": self.folder.changes()}

    def take(self, news: Any, surroundings: dict[str, Any]) -> None:
        """Do what the other side's `news` and `surroundings` have given."""
        self.folder.apply(surroundings["files"])

    def _outcome(self, operation: str, arguments: tuple[Any, ...]) -> tuple[str, object]:
        try:
            return "returned", self.perform(operation, arguments)
        except MemoryError:
            raise
        except BaseException as error:
            return "raised", error

    def _answer(self, kind: str, value: object) -> str:
        try:
            return self._write(kind, value)
        except RecursionError:
            return self._write("raised", RecursionError("The value is nested too deeply to cross."))

    def _write(self, kind: str, value: object) -> str:
        body = dumps([kind, self.crossing.write((self.news(), value))])
        text = f"{body}\n{dumps(self.surroundings(body))}"
        return text.replace(self._root_in_json, ROOT_MARK)

    def _read(self, message: str) -> tuple[str, Any]:
        body, surroundings = message.replace(ROOT_MARK, self._root_in_json).split("\n")
        kind, data = loads(body)
        news, value = self.crossing.read(data)
        self.take(news, loads(surroundings))
        return kind, value


class StudentSide(Side):
    """It does all that the tests ask of the student's modules."""

    def __init__(self, exchange: Callable[[str], str]) -> None:
        super().__init__(exchange, STUDENTS_FIRST)
        self.folder = SharedFolder(self.root)
        self._patcher = Patcher()
        self._remarks = Remarks()
        self._event_loop: Any = None

    def serve(self, message: str) -> NoReturn:
        question = self._read(message)
        while True:
            outcome = self._outcome(*question)
            with self._turn:
                answer = self._answer(*outcome)
                self.crossing.forget_old_containers()
                question = self._read(self._exchange(answer))

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        if operation == "import":
            name, is_again = arguments
            if is_again:
                sys.modules.pop(name, None)
            return importlib.import_module(name)
        if operation == "next items":
            return _next_items(*arguments)
        if operation == "await":
            if not self._event_loop:
                self._event_loop = importlib.import_module("asyncio").new_event_loop()
            return self._event_loop.run_until_complete(arguments[0])
        result = super().perform(operation, arguments)
        if operation == "special" and arguments[1] == "__eq__" and result is True:
            _refuse_blind_equality(arguments[0], arguments[2][0])
        return result

    def news(self) -> object:
        return self._remarks.take()

    def take(self, news: Any, surroundings: dict[str, Any]) -> None:
        super().take(news, surroundings)
        set_state(surroundings)
        if news is not None:
            self._patcher.apply(news)


def _next_items(iterator: Iterator[object], most: int) -> tuple[tuple[object, ...], object]:
    """Some items, and the exception that came after them, if one did."""
    items: list[object] = []
    try:
        while len(items) < most:
            items.append(next(iterator))
            if not _is_constant(items[-1]):  # The iterator may change it before it yields again.
                break
    except Exception as error:
        return tuple(items), error
    return tuple(items), None


def _is_constant(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_constant, value))
    return value is None or type(value) in (bool, int, float, str)


def _refuse_blind_equality(first: object, second: object) -> None:
    """An `__eq__` is blind if it accepts an object that differs, and one with no attributes too."""
    kind = type(first)
    is_blind = False
    with suppress(Exception):
        has_defaults = any(hasattr(kind, name) for name in vars(first))
        if type(second) is kind and not has_defaults and vars(first) != vars(second):
            is_blind = first == object.__new__(kind)
    if is_blind:
        raise AssertionError(f"Any two objects of {kind.__name__} claim to be equal.")
