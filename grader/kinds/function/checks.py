"""The kind `function`: a function must do what the solution does, on written and generated calls."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from random import Random
from typing import Annotated, cast

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import (
    Check,
    CourseError,
    Fault,
    Invalid,
    Reference,
    ReferenceCheck,
    ReferenceFault,
    Session,
    Verdict,
    WrongResult,
    check_name,
    describe,
)
from grader.kinds.function import chance, contract
from grader.kinds.function.calls import Call, is_raised_by_the_call, read, solve, try_solving
from grader.kinds.function.chance import ChanceJudgement
from grader.kinds.function.contract import Contract
from grader.kinds.function.judging import Judgement
from grader.kinds.function.worker import CallFunction, RepeatRaisingCall
from grader.values.generating import Generator, Origin
from grader.values.keys import (
    Compare,
    CompareKey,
    GenerateFrom,
    check_keys,
    comparison_of,
    float_sentences,
    functions_in,
)
from grader.values.literals import Arguments, parse, parts
from grader.values.nearby import nearby_calls, some_of
from grader.values.packing import copied, packed
from grader.values.structures import Instance, Named
from grader.values.variety import varied

KEPT_CALLS = 1000


class FunctionCheck(ReferenceCheck, frozen=True, kw_only=True):
    """A case of the kind `function`. docs/kinds.md describes its keys."""

    function: str
    calls: tuple[str, ...] = ()
    generate: GenerateFrom | None = None
    compare: CompareKey = "close"
    in_place: bool = False
    may_change_arguments: bool = False
    prints: bool = False
    raises: tuple[str, ...] = ()
    work: Annotated[int, Meta(ge=0)] = 0
    """The steps that each sample of a distribution may take. By default, it follows from `seconds`."""

    CONTRACT = Contract
    UNRECORDED = ("compare", "in_place", "may_change_arguments", "prints", "raises")

    def prepared(self, layouts: Path) -> Check:
        if not (self.calls or self.generate):
            raise Invalid("Give the case `calls`, `generate` or both.")
        check_name(self.function, "function")
        check_keys(self.generate, self.comparison, self.raises, samples=True)
        for n, call in enumerate(self.calls):
            try:
                packed(parse(call).by_name())
            except (ValueError, WrongResult) as error:
                fix = "Write the arguments as in Python, as in \"[3, 1], 'a'\"."
                raise Invalid(f"This call cannot be read: {error}. {fix}", "calls", n) from None
        if self.work or not self.answers_by_chance():
            return self
        inputs = len(self.calls)
        if self.generate:
            inputs += min(self.generate.count, chance.MAX_INPUTS)
        return replace(self, work=chance.work_for_each(inputs, self.seconds))

    @property
    def comparison(self) -> Compare:
        return comparison_of(self.compare)

    @cached_property
    def call(self) -> Call:
        """The first call. An input has only one."""
        return Call(self.function, _parsed(self.calls[0]))

    @property
    def declared(self) -> Contract:
        """The part of the contract that this case's keys give."""
        return Contract(self.in_place, self.may_change_arguments, self.prints, self.raises)

    def functions(self) -> Sequence[str]:
        return [self.function]

    def course_functions(self) -> Mapping[str, bool]:
        return functions_in(self.generate, self.comparison)

    def answers_by_chance(self) -> bool:
        return self.comparison.distribution

    def request(self) -> CallFunction | None:
        if self.answers_by_chance():
            return None
        return self._request

    @cached_property
    def _request(self) -> CallFunction:
        return self.call.request(CallFunction)

    def judge(self, session: Session) -> Verdict:
        if self.answers_by_chance():
            return self._chance(session.reference).verdict(session)
        judgement = self._judgement(session.reference)
        judgement.ask_ahead()
        try:
            return judgement.of_result(read(session.ask(self._request)))
        except Fault as fault:
            if failure := judgement.of_fault(fault):
                return failure
        return judgement.of_effects(read(session.ask(self.call.request(RepeatRaisingCall))))

    def ask_ahead(self, reference: Reference) -> None:
        if self.answers_by_chance():
            self._chance(reference).ask_ahead()
        else:
            self._judgement(reference).ask_ahead()

    def input_text(self) -> str:
        return str(self.call)

    def right_answers(self, reference: Reference) -> Sequence[str]:
        if self.answers_by_chance():
            return ()
        return self._judgement(reference).right_answers()

    def _chance(self, reference: Reference) -> ChanceJudgement:
        agreed = reference.contract(Contract) | self.declared
        return ChanceJudgement(self.call, agreed, self.comparison.unordered, self.work, reference)

    def _judgement(self, reference: Reference) -> Judgement:
        agreed = reference.contract(Contract) | self.declared
        expected = solve(self.call, reference, agreed.raises)
        # If this input is the first to show some fact, the solution must still pass on it.
        agreed |= contract.shown_by(expected)
        return Judgement(self.call, expected, agreed, self.comparison, reference)

    def decide_contract(self, reference: Reference, inputs: Sequence[Check]) -> Contract:
        cases = cast(Sequence[FunctionCheck], inputs)
        decided = _declared_by(cases)
        for case in cases:
            decided |= contract.shown_by(solve(case.call, reference, decided.raises))
        return replace(decided, writes=decided.writes[: contract.MAX_NAMES])

    def old_answers_serve(self, reference: Reference, inputs: Sequence[Check]) -> bool:
        cases = cast(Sequence[FunctionCheck], inputs)
        calls = [case.call for case in cases]
        return contract.old_answers_serve(calls, reference, _declared_by(cases))

    def stub_sentences(self, reference: Reference) -> Sequence[str]:
        agreed = reference.contract(Contract)
        if self.answers_by_chance():
            return [*agreed.sentences(), chance.SENTENCE]
        return agreed.sentences() + float_sentences(self.comparison, agreed.has_floats)

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate and len(self.calls) < 2:
            return ()
        return sorted(map(self._on, self.calls), key=FunctionCheck.complexity)

    def generated_with(self, reference: Reference, random: Random) -> Sequence[Check]:
        """The generated ones come first, as only they can be shrunk."""
        if not self.generate:
            return self.generated(random)
        name = self.generate.source
        module = name.rpartition(".")[0]
        generator = Generator(name, reference.function(name), partial(_as_arguments, module))
        found: dict[str, FunctionCheck] = {}
        drawn = varied(
            lambda: generator.draw(random), self.generate.count, lambda one: one[0].ordered
        )
        for arguments, origin in drawn:
            call = str(arguments)
            found.setdefault(call, self._on(call, origin))
        made = sorted(found.values(), key=FunctionCheck.complexity)
        _refuse_only_exceptions(made, reference)
        if self.answers_by_chance():
            made = chance.few_of(made)
        return [*made, *self.generated(random)]

    def _on(self, call: str, origin: Origin[Arguments] | None = None) -> "FunctionCheck":
        case = replace(self, calls=(call,), generate=None)
        case.kept["origin"] = origin
        return case

    def smaller(self) -> Iterator[Check]:
        origin = self.kept.get("origin")
        if isinstance(origin, Origin) and not self.answers_by_chance():  # A sample is slow.
            for arguments, its_origin in origin.simpler():
                yield self._on(str(arguments), its_origin)

    def neighbours(self, reference: Reference) -> Iterator["FunctionCheck"]:
        if self.answers_by_chance():
            return
        for case in map(self._on, some_of(nearby_calls(self.calls[0]))):
            if not try_solving(case.call, reference).is_unfinished:
                yield case

    def complexity(self) -> tuple[float, ...]:
        return _complexity(self.calls[0])


# In a class, shrinking meets the same calls again and again.
_parsed = lru_cache(maxsize=KEPT_CALLS)(parse)


@lru_cache(maxsize=KEPT_CALLS)
def _complexity(call: str) -> tuple[float, ...]:
    size = 0
    magnitude = 0.0
    code_points = 0
    for argument in _parsed(call).by_name().values():
        for part in parts(argument):
            size += 1
            if isinstance(part, str):
                size += len(part)
                code_points += sum(map(ord, part))
            elif isinstance(part, int | float) and abs(part) < math.inf:
                magnitude += min(abs(part), 1e300)
    # No two inputs tie, so shrinking ends alike from any start. A list comes before a tuple.
    spelling = call[:200].replace("(", "{").encode(errors="replace")
    return size, len(call), magnitude, code_points, *spelling


def _declared_by(cases: Sequence[FunctionCheck]) -> Contract:
    declared = Contract()
    for one in {case.declared for case in cases}:
        declared |= one
    return declared


def _as_arguments(module: str, made: object) -> Arguments:
    """What a generator in this module returned, as a worker would be given it."""
    if not isinstance(made, tuple):
        raise WrongResult(
            f"it returned {describe(made)}, but it must return a tuple of arguments. For one "
            "argument, write `return (value,)`"
        )
    arguments = cast(list[object], copied(list(made)))  # Together, as they may share objects.
    for part in parts(arguments):
        if isinstance(part, Named) and part.module == module:  # A worker makes that class anew.
            part.name = f"namedtuple({part.name!r}, {part.fields!r})"
        if isinstance(part, Instance) and part.module == module:
            raise WrongResult(
                f"the class {part.name} is defined in {module}.py, where a submission cannot see "
                "it. Move it to a file that the course lists under `given`"
            )
    return Arguments(tuple(arguments), {})


def _refuse_only_exceptions(cases: Sequence[FunctionCheck], reference: Reference) -> None:
    faults = []
    for case in cases:
        try:
            reference.ask(case.call.request(CallFunction))
            return
        except ReferenceFault as error:
            if not is_raised_by_the_call(error.fault):
                return  # Judging reports it.
            faults.append(error)
    raise CourseError(
        f"{str(faults[0]).rstrip('.')}. It raises an exception on every generated input, such as "
        f"{cases[0].call}. Correct it or the generator. To test an exception, list the call under "
        "`calls`."
    )
