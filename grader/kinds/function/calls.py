"""One call of a function, and what the solution or a submission does on it."""

import re
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from grader.authoring import Fault, NotRecorded, Reference, ReferenceFault, Violation
from grader.kinds.function.worker import (
    CallFunction,
    MakeArguments,
    Outcome,
    RepeatRaisingCall,
    TryCall,
)
from grader.values.exceptions import advice_on_slip, required_exception
from grader.values.literals import Arguments
from grader.values.packing import packed
from grader.values.receiving import received
from grader.values.showing import shortened
from grader.values.structures import Expression

R = TypeVar("R", bound=CallFunction)


class Call(NamedTuple):
    """A function, as FILE.NAME, and the arguments that it is given."""

    function: str
    arguments: Arguments

    @property
    def name(self) -> str:
        return self.function.rpartition(".")[2]

    @property
    def has_numbered_objects(self) -> bool:
        """Whether it is written in the form that sets objects' attributes, which is hard to read."""
        expressions = [one for one in self.arguments.ordered if isinstance(one, Expression)]
        return any(re.search(r"\binstance\(", one.source) for one in expressions)

    def __str__(self) -> str:
        return f"{self.name}({shortened(str(self.arguments), 600)})"

    def request(self, kind: type[R]) -> R:
        ordered, keywords = self.arguments
        named = {name: packed(value) for name, value in keywords.items()}
        return kind(self.function, [packed(value) for value in ordered], named)


class Expected(NamedTuple):
    """What the solution does on a call."""

    outcome: Outcome
    exception: str | None = None
    """The class that a submission must raise."""


def solve(call: Call, reference: Reference, raises: tuple[str, ...]) -> Expected:
    """Raises `ReferenceFault` if what the solution does is no answer."""
    try:
        return Expected(read(reference.ask(call.request(CallFunction))))
    except ReferenceFault as error:
        advice = ""
        if is_raised_by_the_call(error.fault):
            outcome = _before_raising(call, reference)
            if exception := required_exception(error.fault.classes, outcome.on_purpose, raises):
                return Expected(outcome, exception)
            advice = _advice_on(error.fault.rule)
        error.args = (f"{str(error).rstrip('.')}. The call was {call}.{advice}",)
        raise


def _before_raising(call: Call, reference: Reference) -> Outcome:
    try:
        return read(reference.ask(call.request(RepeatRaisingCall)))
    except NotRecorded:  # `contract.old_answers_serve` has accepted this exception.
        return Outcome(on_purpose=True)


def _advice_on(exception: str) -> str:
    if exception == "EOFError":
        return " Give the function what it needs as arguments."
    return advice_on_slip(exception)


def evaluated(call: Call, reference: Reference) -> Arguments:
    """The call's arguments, with the value of each expression in its place."""
    given = call.arguments.by_name()
    if not any(isinstance(value, Expression) for value in given.values()):
        return call.arguments
    values = cast(list[object], read(reference.ask(call.request(MakeArguments))).value)
    return call.arguments.replacing(dict(zip(given, values, strict=True)))


def try_solving(call: Call, reference: Reference) -> Outcome:
    """What the solution does on a call that it was not written for, if anything."""
    try:
        return read(reference.ask(call.request(TryCall)))
    except (ReferenceFault, NotRecorded):
        return Outcome(is_unfinished=True)


def read(outcome: Outcome) -> Outcome:
    """The outcome with its values unpacked."""
    changed = {key: received(data) for key, data in outcome.changed.items()}
    before = {key: received(data) for key, data in outcome.before.items()}
    return replace(outcome, value=received(outcome.value), changed=changed, before=before)


def named_argument(key: str) -> str:
    if key.isdecimal():
        return f"argument {int(key) + 1}"
    return f"the argument {key}"


def changed_argument(call: Call, key: str) -> Violation:
    message = (
        f"{call.name} changes {named_argument(key)}, which belongs to the caller. It must be the "
        "same after the call as before. If you need to change it, work on a copy."
    )
    return Violation("changed_argument", message)


def is_raised_by_the_call(fault: Fault) -> bool:
    """Not while its file was loaded, and not because the arguments do not fit the parameters."""
    if not fault.classes:
        return False
    if fault.frames:
        return fault.frames[0].function != "<module>"
    return "builtins.TypeError" not in fault.classes
