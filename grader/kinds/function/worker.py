"""Call any function of a submission, and report all that the call does.

A recording finds an answer by the request's name and fields, so those must stay as they are.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from types import BuiltinMethodType, FunctionType, MethodType

from msgspec import Struct

from grader.authoring import (
    OverBudget,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    off_the_clock,
)
from grader.values import effects
from grader.values.expressions import Scope
from grader.values.packing import packed, unpacked
from grader.values.structures import Described, Expression

MAX_YIELDS = 100_000


class Outcome(Struct, omit_defaults=True):
    """What one call did. Its values are packed."""

    value: object = None
    lazy: bool = False
    """Whether it returned a generator or another iterator. `value` then lists what that gave."""
    changed: dict[str, object] = {}
    """Each argument that is no longer what it was, by its place from 0 or its keyword."""
    printed: str = ""
    files: effects.Files = {}
    on_purpose: bool = False
    """Whether it ended in an exception that has a `raise` of its own."""
    before: dict[str, object] = {}
    """What a changed argument was at first, if the request gave it as an expression."""
    is_unfinished: bool = False
    """Whether a call that was only tried raised an exception, or had to be stopped."""


class CallFunction(Request, frozen=True):
    """Call a function. An exception is a fault, as in any request."""

    function: str
    """As FILE.NAME."""
    arguments: list[object]
    keywords: dict[str, object]

    def answer(self, submission: Submission) -> Outcome:
        allow_recursion(effects.RECURSION)
        with effects.copying_prints():
            function, scope = self.find(submission)
            with off_the_clock():
                given = self.make_arguments(scope)
                before = self.sent
                for name in self.expressions:
                    before[name] = packed_argument(given[name])
            effects.printed()  # What a file prints as it loads is no part of the call.
            with effects.watching_files() as files:
                outcome = self.run(lambda: self.call(function, given), submission)
            outcome.printed = effects.printed()
        outcome.files = files
        with off_the_clock():
            outcome.value = packed_result(outcome.value)
            for name, value in given.items():
                after = packed_argument(value)
                if after != before[name]:
                    outcome.changed[name] = after
        outcome.before = {key: before[key] for key in self.expressions if key in outcome.changed}
        return outcome

    @property
    def sent(self) -> dict[str, object]:
        """The packed arguments, each by its place from 0 or its keyword."""
        return {str(n): data for n, data in enumerate(self.arguments)} | self.keywords

    @property
    def expressions(self) -> list[str]:
        """Which of the arguments are expressions."""
        tagged = {name: data for name, data in self.sent.items() if isinstance(data, dict)}
        return [name for name, data in tagged.items() if "expression" in data]

    def find(self, submission: Submission) -> tuple[Callable[..., object], Scope]:
        module, name = self.function.rsplit(".", 1)
        return submission.find(module, name), Scope(submission, module)

    def make_arguments(self, scope: Scope) -> dict[str, object]:
        scope.begin_call()
        given = {name: unpacked(data) for name, data in self.sent.items()}
        for name, value in given.items():
            if isinstance(value, Expression):
                given[name] = scope.evaluate(value.source)
        return given

    def call(self, function: Callable[..., object], given: dict[str, object]) -> object:
        ordered = list(given.values())[: len(self.arguments)]
        return function(*ordered, **{name: given[name] for name in self.keywords})

    def run(self, call: Callable[[], object], submission: Submission) -> Outcome:
        result = call()
        if not isinstance(result, Iterator):
            return Outcome(result)
        items = list(islice(result, MAX_YIELDS + 1))
        if len(items) > MAX_YIELDS:
            raise WrongResult(f"The generator does not end after {MAX_YIELDS:,} values.")
        return Outcome(items, lazy=True)


class RepeatRaisingCall(CallFunction, frozen=True):
    """Repeat a call that raised an exception, to learn what else it did."""

    def run(self, call: Callable[[], object], submission: Submission) -> Outcome:
        try:
            return super().run(call, submission)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            return Outcome(on_purpose=effects.is_raised_on_purpose(error, submission))


class TryCall(CallFunction, frozen=True):
    """Call the solution on an input that it was not written for, so it may raise or never end."""

    def run(self, call: Callable[[], object], submission: Submission) -> Outcome:
        with effects.limited_steps(), suppress(Exception, OverBudget):
            return super().run(call, submission)
        return Outcome(is_unfinished=True)


class MakeArguments(CallFunction, frozen=True):
    """Evaluate the arguments, and report their list as the value. The function is not called."""

    def call(self, function: Callable[..., object], given: dict[str, object]) -> object:
        values = list(given.values())
        for n, value in enumerate(values):
            try:
                packed(value)
            except WrongResult:
                values[n] = _by_type(value)
        return values


def packed_result(value: object) -> object:
    try:
        return packed(value)
    except WrongResult as error:
        message = f"The result cannot be checked, as {error}."
        if isinstance(value, FunctionType | BuiltinMethodType | MethodType):
            message = (
                "The result is a function, and not a value. To call a function or a method, "
                "write brackets after its name."
            )
        raise WrongResult(message) from None


def packed_argument(value: object) -> object:
    """A function that may change its argument may also leave anything in it."""
    try:
        return packed(value)
    except WrongResult:
        return packed(_by_type(value))


def _by_type(value: object) -> Described:
    return Described(f"<{type(value).__name__}>")
