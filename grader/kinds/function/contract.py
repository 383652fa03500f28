"""What a function is judged on. It is decided once, from its solution and from all its cases."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from grader.authoring import Reference, ReferenceFault
from grader.kinds.function.calls import Call, Expected, read
from grader.kinds.function.worker import CallFunction
from grader.values.rounding import has_floats

MAX_NAMES = 20
PYTHONS_WORDS = re.compile(
    r"^(KeyError|EOFError|AssertionError|StopIteration|SystemExit|NameError|AttributeError)"
    r"|out of range|by zero|empty sequence|argument is empty|pop from (an )?empty (list|set)"
    r"|not in list|not found|invalid literal|could not convert|math domain|values to unpack"
    r"|unsupported operand|not supported between|object (is not|has no)|recursion depth|\[Errno"
)
"""How Python and its built-in functions word the exceptions that a slip raises."""


class Contract(Struct, frozen=True, omit_defaults=True):
    """The facts about a function. Each holds if any one case or call shows it."""

    # What the cases say:
    in_place: bool = False
    may_change_arguments: bool = False
    must_print: bool = False
    raises: tuple[str, ...] = ()
    # What the solution does:
    returns_value: bool = False
    changes: tuple[str, ...] = ()
    """The arguments that it changes, each by its place from 0 or its keyword."""
    prints: bool = False
    writes: tuple[str, ...] = ()
    """Some of the files that it writes."""
    raised: tuple[str, ...] = ()
    has_floats: bool = False

    def __or__(self, other: "Contract") -> "Contract":
        return _united(self, other)

    @property
    def changes_are_the_answer(self) -> bool:
        return self.in_place or (bool(self.changes) and not self.returns_value)

    @property
    def compares_prints(self) -> bool:
        return self.must_print or (self.prints and not self.returns_value)

    def judges_argument(self, key: str) -> bool:
        """Whether this argument must end up as the solution leaves it."""
        if self.changes_are_the_answer:
            return key in self.changes or not self.may_change_arguments
        return not (self.changes or self.may_change_arguments)

    def sentences(self) -> list[str]:
        """The contract in plain words, for the stub."""
        sentences = [self._about_arguments()]
        if self.compares_prints:
            sentences.append("What it prints is checked, so print nothing else.")
        else:
            sentences.append("What it prints is not checked.")
        if self.writes:
            sentences.append("The files that it writes are checked.")
        if not self.returns_value:
            sentences.append("It must return None.")
        if self.raised:
            sentences.append(f"On some inputs it must raise {' or '.join(self.raised)}.")
        return sentences

    def _about_arguments(self) -> str:
        if self.changes_are_the_answer:
            return "It must change its argument in place. The changed argument is checked."
        if self.changes or self.may_change_arguments:
            return "It may change its arguments."
        return "It must not change its arguments."


@lru_cache  # Each input of each submission asks, and nearly all ask the same.
def _united(first: Contract, second: Contract) -> Contract:
    fields: list[Any] = []
    for ours, theirs in zip(astuple(first), astuple(second), strict=True):
        if isinstance(ours, tuple):
            fields.append(tuple(sorted({*ours, *theirs})))
        else:
            fields.append(ours or theirs)
    return Contract(*fields)


def shown_by(expected: Expected) -> Contract:
    """The facts that one call of the solution shows."""
    outcome = expected.outcome
    return Contract(
        returns_value=outcome.value is not None,
        changes=tuple(outcome.changed),
        prints=bool(outcome.printed),
        writes=tuple(outcome.files)[:MAX_NAMES],
        raised=tuple(filter(None, [expected.exception])),
        has_floats=has_floats([outcome.value, outcome.changed]),
    )


def old_answers_serve(calls: Iterable[Call], reference: Reference, declared: Contract) -> bool:
    """Whether a recording of version 1.0 says enough to judge these calls.

    It has no prints and no files, and does not say whether an exception was raised on purpose.
    """
    has_answer = False
    for call in calls:
        try:
            outcome = read(reference.ask(call.request(CallFunction)))
        except ReferenceFault as error:
            if (
                PYTHONS_WORDS.search(error.fault.message)
                and error.fault.rule not in declared.raises
            ):
                return False
            continue
        if outcome.value is not None or outcome.changed:
            has_answer = True
    return has_answer and not declared.must_print
