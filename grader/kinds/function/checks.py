"""A function of plain values: it must return, or raise, what the reference's does."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from grader.authoring import (
    Cause,
    Check,
    Count,
    Counterexample,
    CourseError,
    Fault,
    Invalid,
    Reference,
    ReferenceFault,
    Session,
    Verdict,
    Violation,
    WrongResult,
    check_name,
    failed_in,
    figures,
    junk,
)
from grader.kinds.function import rules
from grader.kinds.function.figures import comparison, shortened, shown
from grader.kinds.function.inputs import MAX_DRAWS, Origin, Recorder, TooManyDraws, draw
from grader.kinds.function.literals import Arguments, parse, parts
from grader.kinds.function.worker import CallFunction, Returned, packed, unpacked


class GenerateCalls(Struct, frozen=True):
    count: Count
    source: str = field(name="from")


class Compare(Struct, frozen=True, omit_defaults=True):
    tolerance: Annotated[float, Meta(ge=0)] = 0
    unordered: bool = False
    function: str = field(default="", name="with")


class FunctionCheck(Check, frozen=True, kw_only=True):
    function: str
    calls: tuple[str, ...] = ()
    generate: GenerateCalls | None = None
    compare: Literal["exact", "unordered"] | Compare = "exact"
    in_place: bool = False
    """Whether the arguments must end up as the reference leaves them, though it returns a value."""

    UNRECORDED = ("compare", "in_place")

    def prepared(self, layouts: Path) -> Check:
        if not (self.calls or self.generate):
            raise Invalid("Give the case `calls`, `generate` or both.")
        check_name(self.function, "function")
        if self.generate:
            check_name(self.generate.source, "generate", "from")
        if self.comparison.function:
            check_name(self.comparison.function, "compare", "with")
        for n, call in enumerate(self.calls):
            try:
                packed(parse(call).by_name())
            except (ValueError, WrongResult) as error:
                fix = "Write the arguments as in Python, with literals only, as in \"[3, 1], 'a'\"."
                raise Invalid(f"This call cannot be read: {error}. {fix}", "calls", n) from None
        return self

    @cached_property
    def comparison(self) -> Compare:
        if isinstance(self.compare, Compare):
            return self.compare
        return Compare(unordered=self.compare == "unordered")

    @cached_property
    def arguments(self) -> Arguments:
        return parse(self.calls[0])

    @property
    def name(self) -> str:
        return self.function.rpartition(".")[2]

    def functions(self) -> Sequence[str]:
        return [self.function]

    def uses_reference(self) -> bool:
        return True

    def course_functions(self) -> Mapping[str, bool]:
        used = {self.generate.source: False} if self.generate else {}
        return used | ({self.comparison.function: True} if self.comparison.function else {})

    def request(self) -> CallFunction:
        ordered, keywords = self.arguments
        named = {name: packed(value) for name, value in keywords.items()}
        return CallFunction(self.function, [*map(packed, ordered)], named)

    def judge(self, session: Session) -> Verdict:
        due = self._due(session.reference)
        try:
            got = _read(session.ask(self.request()))
        except Fault as fault:
            return self._judge_fault(fault, due)
        if isinstance(due, str):
            message = f"{self.name} returns {shown(got.value)}, but it must raise {due} here."
            return self._failed("no_exception", message, ("Expected", f"it raises {due}"))
        too_lazy = got.lazy and not due.lazy
        if too_lazy or not self._matches(got.value, due.value, session.reference):
            message, facts, drawn = comparison(self.name, got, due, self.comparison.unordered)
            return self._failed("wrong_value", message, *facts, drawn=drawn)
        return self._judge_arguments(got, due)

    def _due(self, reference: Reference) -> Returned | str:
        """What the reference returns, or else the name of the exception that must be raised."""
        try:
            return _read(reference.ask(self.request()))
        except ReferenceFault as error:
            fault = error.fault
            if not _is_raised_by_the_call(fault) or rules.is_mistake(fault.classes):
                error.args = (f"{str(error).rstrip('.')}. The call was {self._call()}.",)
                raise
            return rules.required_exception(fault.classes)

    def _judge_fault(self, fault: Fault, due: Returned | str) -> Verdict:
        if fault.cause is Cause.NOT_WRITTEN:
            raise fault
        if isinstance(due, Returned) or not _is_raised_by_the_call(fault):
            expected = shown(due.value) if isinstance(due, Returned) else f"it raises {due}"
            return Verdict.faulted(fault, self._example(("Expected", expected)))
        named = due in (name.rpartition(".")[2] for name in fault.classes)
        if named and not rules.is_mistake(fault.classes):
            return Verdict(warning=rules.by_accident(self._call(), fault.rule, fault.frames))
        message = f"{self.name} raises {fault.rule}, but it must raise {due} here."
        verdict = self._failed("wrong_exception", message, ("Expected", f"it raises {due}"))
        verdict.frames = fault.frames
        return verdict

    def _judge_arguments(self, got: Returned, due: Returned) -> Verdict:
        """An argument that the reference changes along the way may end up in any state."""
        is_the_task = self.in_place or due.value is None
        for key, before in self.arguments.by_name().items():
            after, wanted = got.changed.get(key, before), due.changed.get(key, before)
            equal = self._equal if key in due.changed else rules.same
            if equal(after, wanted) or (key in due.changed and not is_the_task):
                continue
            which = f"argument {int(key) + 1}" if key.isdecimal() else f"the argument {key}"
            facts = [("After the call", shown(after)), ("Expected", shown(wanted))]
            if key in due.changed:
                message = f"{self.name} must change {which} in place, but it leaves it wrong."
                return self._failed("wrong_change", message, *facts)
            message = (
                f"{self.name} changes {which}, which belongs to the caller. It must be the same "
                "after the call as before. If you need to change it, work on a copy."
            )
            return self._failed("changed_argument", message, *facts)
        return Verdict()

    def _equal(self, got: object, due: object) -> bool:
        same = rules.same_items if self.comparison.unordered else rules.same
        return same(got, due, self.comparison.tolerance)

    def _matches(self, got: object, due: object, reference: Reference) -> bool:
        if not (name := self.comparison.function):
            return self._equal(got, due)
        function = reference.function(name)

        def accepts(value: object) -> bool:
            # Copies, as the function may change what it is given.
            given = {"got": value, "expected": due, "arguments": self.arguments.ordered}
            copies = {key: unpacked(packed(one)) for key, one in given.items()}
            return bool(function(*(copies[role] for role in _roles(function))))

        with suppress(Exception):  # A result of the wrong shape may trip up a right function.
            if accepts(got):
                return True
        try:
            if accepts(due):
                return False
        except Exception as error:
            raise failed_in(name, function, error) from None
        raise CourseError(
            f"{name} rejects the reference's own result of {self._call()}. It must return True "
            "for a right result."
        )

    def _call(self) -> str:
        return f"{self.name}({shortened(str(self.arguments), 600)})"

    def _example(
        self, *facts: tuple[str, str], drawn: Sequence[figures.Figure] = ()
    ) -> Counterexample:
        return Counterexample(facts=[("Call", self._call()), *facts], figures=[*drawn])

    def _failed(
        self, rule: str, message: str, *facts: tuple[str, str], drawn: Sequence[figures.Figure] = ()
    ) -> Verdict:
        return Verdict.failed(Violation(rule, message), self._example(*facts, drawn=drawn))

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate and len(self.calls) < 2:
            return ()
        return sorted(map(self._on, self.calls), key=FunctionCheck.complexity)

    def generated_with(self, reference: Reference, random: Random) -> Sequence[Check]:
        """The generated ones come first, as only they can be shrunk."""
        if not self.generate:
            return self.generated(random)
        name, generator = self.generate.source, reference.function(self.generate.source)
        found: dict[str, FunctionCheck] = {}
        for _ in range(self.generate.count):
            recorder, seed = Recorder(random), random.getrandbits(32)
            try:
                call = str(draw(generator, recorder, seed))
            except WrongResult as error:
                raise CourseError(f"{name} made no valid input, as {error}.") from None
            except TooManyDraws:
                raise CourseError(f"{name} does not end: it drew {MAX_DRAWS:,} numbers.") from None
            except (Exception, SystemExit) as error:
                raise failed_in(name, generator, error) from None
            found.setdefault(call, self._on(call, Origin(generator, seed, tuple(recorder.draws))))
        made = sorted(found.values(), key=FunctionCheck.complexity)
        if all(isinstance(case._due(reference), str) for case in made):
            made[0]._refuse_only_exceptions(reference)
        return [*made, *self.generated(random)]

    def _refuse_only_exceptions(self, reference: Reference) -> None:
        try:
            reference.ask(self.request())
        except ReferenceFault as error:
            raise CourseError(
                f"{str(error).rstrip('.')}. It raises an exception on every generated input, such "
                f"as {self._call()}. Correct it or the generator. To test an exception, list the "
                "call under `calls`."
            ) from None

    def _on(self, call: str, origin: Origin | None = None) -> "FunctionCheck":
        case = replace(self, calls=(call,), generate=None)
        case.kept["origin"] = origin
        return case

    def smaller(self) -> Iterator[Check]:
        if isinstance(origin := self.kept.get("origin"), Origin):
            yield from (self._on(str(arguments), its) for arguments, its in origin.simpler())

    def complexity(self) -> tuple[float, ...]:
        return self._complexity

    @cached_property
    def _complexity(self) -> tuple[float, ...]:
        values = [*parts([*self.arguments.by_name().values()])][1:]
        texts = [value for value in values if isinstance(value, str)]
        numbers = [
            v for v in values if isinstance(v, int) or (isinstance(v, float) and math.isfinite(v))
        ]
        size = len(values) + sum(map(len, texts))
        magnitude = sum(min(abs(number), 1e300) for number in numbers)
        return size, len(self.calls[0]), magnitude, sum(sum(map(ord, text)) for text in texts)


def _read(returned: Returned) -> Returned:
    try:
        changed = {key: unpacked(data) for key, data in returned.changed.items()}
        return Returned(unpacked(returned.value), returned.lazy, changed)
    except (ValueError, TypeError):
        raise junk() from None


def _is_raised_by_the_call(fault: Fault) -> bool:
    """Not while its file was loaded, and not because the arguments do not fit the parameters."""
    if fault.frames:
        return bool(fault.classes) and fault.frames[0].function != "<module>"
    return bool(fault.classes) and "builtins.TypeError" not in fault.classes


def _roles(function: Callable[..., object]) -> list[str]:
    """What each parameter gets. They come in this order, unless their names say otherwise."""
    roles = ["got", "expected", "arguments"]
    parameters = inspect.signature(function).parameters.values()
    if [p.kind for p in parameters] == [inspect.Parameter.VAR_POSITIONAL]:
        return roles[:2]
    names = [p.name for p in parameters if p.default is p.empty or p.name in roles][:3]
    left = iter([role for role in roles if role not in names])
    return [name if name in roles else next(left) for name in names]
