"""Call any function of a submission, and report all that the call does.

A recording finds an answer by the request's name and fields, so those must stay as they are.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from grader.authoring import (
    OverBudget,
    Request,
    Submission,
    WrongResult,
    allow_recursion,
    describe,
    off_the_clock,
)
from grader.values import effects
from grader.values.packing import packed, unpacked

MAX_YIELDS = 100_000
RECURSION = 2_000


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


class CallFunction(Request, frozen=True):
    """Call a function. An exception is a fault, as in any request."""

    function: str
    """As FILE.NAME."""
    arguments: list[object]
    keywords: dict[str, object]

    def answer(self, submission: Submission) -> Outcome:
        before = {str(n): data for n, data in enumerate(self.arguments)} | self.keywords
        with off_the_clock():
            given = {name: unpacked(data) for name, data in before.items()}
        ordered = list(given.values())[: len(self.arguments)]
        keywords = {name: given[name] for name in self.keywords}
        allow_recursion(RECURSION)
        with effects.copying_prints():
            function = submission.find(*self.function.rsplit(".", 1))
            effects.printed()  # What a file prints as it loads is no part of the call.
            with effects.watching_files() as files:
                outcome = self.run(lambda: function(*ordered, **keywords), submission)
            outcome.printed = effects.printed()
        outcome.files = files
        with off_the_clock():
            outcome.value = _packed_result(outcome.value)
            for name, value in given.items():
                after = _packed_argument(value)
                if after != before[name]:
                    outcome.changed[name] = after
        return outcome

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
        return Outcome()


def _packed_result(value: object) -> object:
    try:
        return packed(value)
    except WrongResult as error:
        raise WrongResult(f"The result cannot be checked, as {error}.") from None


def _packed_argument(value: object) -> object:
    """A function that may change its argument may also leave anything in it."""
    try:
        return packed(value)
    except WrongResult:
        return packed(f"<{describe(value)}>")
