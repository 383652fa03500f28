"""What the solution does on a run, and what its steps are therefore judged on."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring import CourseError, Fault, NotRecorded, Reference, ReferenceFault, junk
from grader.kinds.steps.objects_worker import DEFAULT_REPR, FUNCTION, ITERATOR
from grader.kinds.steps.parsing import usage_of
from grader.kinds.steps.worker import Outcome, RaiseAgain, Raised, Result, Run, RunSteps, TrySteps
from grader.values.exceptions import advice_on_slip, required_exception
from grader.values.literals import parts
from grader.values.outputs import check_comparable, floats_in
from grader.values.receiving import received
from grader.values.rounding import has_floats
from grader.values.showing import shortened
from grader.values.structures import Described

ADVANCES = {"next", "__next__", "send"}
"""On a generator that has ended, these raise StopIteration with no `raise` of the solution's."""


class Expected(NamedTuple):
    """What the solution does on a run."""

    outcome: Outcome
    exceptions: list[str | None]
    """For each step, the class that a submission must raise."""


class Contract(Struct, frozen=True, omit_defaults=True):
    """The facts about the tested names. Each holds if any one run of any case shows it."""

    printing: tuple[str, ...] = ()
    """The sorts of step, by what they call, in which the solution's own code prints."""
    raised: tuple[str, ...] = ()
    writes: bool = False
    has_floats: bool = False

    def sentences(self) -> list[str]:
        """The contract in plain words, for the stub."""
        sentences = []
        if self.printing:
            sentences.append("In some steps that test it, what is printed is checked.")
        if self.writes:
            sentences.append("The files that are written are checked.")
        if self.raised:
            sentences.append(f"Some steps of this question must raise {' or '.join(self.raised)}.")
        return sentences


def contract_of(answers: Iterable[tuple[Run, Expected]]) -> Contract:
    """The facts that these runs of the solution show."""
    printing: set[str] = set()
    raised: set[str] = set()
    writes = False
    floats = False
    for run, (outcome, exceptions) in answers:
        for step, result in zip(run.steps, outcome.results, strict=True):
            if result.printed != result.printed_by_step:
                printing.add(usage_of(step).calls)
        raised.update(filter(None, exceptions))
        writes |= bool(outcome.files)
        floats |= has_floats(numbers_of(outcome))
    return Contract(tuple(sorted(printing)), tuple(sorted(raised)), writes, floats)


def solve(run: Run, reference: Reference, raises: Collection[str]) -> Expected:
    """Raises `ReferenceFault` if what the solution does is no answer."""
    try:
        outcome = read(reference.ask(RunSteps(run, fresh=True)), run)
    except ReferenceFault as error:
        error.args = (f"{str(error).rstrip('.')}. The steps were {listed(run)}.",)
        raise
    exceptions: list[str | None] = []
    for number, result in enumerate(outcome.results):
        required = None
        if raised := result.raised:
            required = _required(raised, run.steps[number], raises)
            if not required:
                raise _slip(run, number, raised, reference)
        exceptions.append(required)
    try:
        _check_comparable(outcome, run)
    except CourseError as error:  # Shrinking passes over a run that raises ReferenceFault.
        refusal = ReferenceFault(Fault("failed", "wrong_result", str(error)))
        refusal.args = error.args
        raise refusal from None
    return Expected(outcome, exceptions)


def _required(raised: Raised, step: str, raises: Collection[str]) -> str | None:
    if ADVANCES.intersection(usage_of(step).calls.split()):
        raises = [*raises, "StopIteration"]
    return required_exception(raised.classes, raised.on_purpose, raises)


def _check_comparable(outcome: Outcome, run: Run) -> None:
    for number, result in enumerate(outcome.results):
        if result.printed:
            check_comparable(listed(run, number), "output", result.printed.encode())
    for path, file in outcome.files.items():
        check_comparable(listed(run), f"file {path}", file.content or b"")
    if outcome.unlisted:
        name = outcome.unlisted[0]
        raise CourseError(
            f"The steps {listed(run)} give an object of the solution's class {name}, which no "
            f"step names. If students must write that class, add `names: [{name}]` to the case. "
            f"If it is only a helper, rename it to _{name}."
        )


def does_the_same_twice(run: Run, reference: Reference) -> bool:
    """Whether the solution repeats itself when the run follows itself, and does so quickly."""
    once = reference.ask(RunSteps(run, fresh=True))
    try:
        twice = reference.ask(TrySteps(replace(run, steps=run.steps * 2), fresh=True))
    except ReferenceFault:
        return False
    return twice.results == once.results * 2


def _slip(run: Run, number: int, raised: Raised, reference: Reference) -> ReferenceFault:
    """The error for an exception that the solution does not mean to raise."""
    error = ReferenceFault(Fault("crashed", raised.name, f"{raised.name}: {raised.message}"))
    try:
        reference.ask(RaiseAgain(run, number))
    except ReferenceFault as located:
        error = located
    except NotRecorded:
        pass
    advice = advice_on_slip(raised.name)
    if raised.name == "NameError" and not error.fault.frames:
        advice = f" Correct the step, or define that name in the solution {run.module}.py."
    error.args = (f"{str(error).rstrip('.')}. The steps were {listed(run, number)}.{advice}",)
    return error


def try_solving(run: Run, reference: Reference) -> Outcome:
    """What the solution does on a run that it was not written for, if anything."""
    try:
        outcome = reference.ask(TrySteps(run, fresh=True))
    except (ReferenceFault, NotRecorded):
        return Outcome()
    if not outcome.results:
        return Outcome()
    return read(outcome, run)


def read(outcome: Outcome, run: Run) -> Outcome:
    """The outcome with its values unpacked."""
    if len(outcome.results) != len(run.steps):
        raise junk()
    results = [replace(one, values=list(map(received, one.values))) for one in outcome.results]
    return replace(outcome, results=results)


def numbers_of(outcome: Outcome) -> list[object]:
    """All of an outcome that may hold floats and is compared."""
    found: list[object] = []
    texts = [file.text for file in outcome.files.values()]
    for result in outcome.results:
        found += result.values
        texts.append(result.printed)
    texts += [part.text for part in parts(found) if isinstance(part, Described)]
    return [found, [floats_in(text) for text in texts if text]]


def shows_something(outcome: Outcome) -> bool:
    """Whether the run can tell right code from code that only returns the right sort of thing."""
    return bool(outcome.files) or any(map(_shows_something, outcome.results))


def _shows_something(result: Result) -> bool:
    if result.printed or result.raised:
        return True
    return not all(map(_is_hollow, result.values))


def _is_hollow(value: object) -> bool:
    """Whether nothing is known of it but what sort of object it is."""
    if not isinstance(value, Described):
        return False
    return value in (FUNCTION, ITERATOR) or value.text.endswith(("object>", DEFAULT_REPR))


def listed(run: Run, last: int | None = None) -> str:
    """The steps up to that one, on one line, for a message to the instructor."""
    steps = run.steps
    if last is not None:
        steps = steps[: last + 1]
    words = [f"`{shortened(' '.join(step.split()), 80)}`" for step in steps[-8:]]
    if len(steps) > len(words):
        words.insert(0, "...")
    return ", ".join(words)
