"""What a kind of case provides. Only `judge` is required."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache, cached_property
from random import Random
from typing import ClassVar, NamedTuple

import msgspec
from msgspec import Struct

from grader.counterexample import CaseKeys, Counterexample
from grader.course.model import Case, Count
from grader.record import Diagnosis, Frame, Status
from grader.runner.faults import Cause, Fault
from grader.runner.session import Reference, Session
from grader.runner.worker.request import Request

_fields = cache(msgspec.structs.fields)


class Violation(NamedTuple):
    """A broken rule: its name, and what happened."""

    rule: str
    message: str


class Finding(Enum):
    """What scoring must know beyond the status. No text from a submission can become one."""

    WEAK = auto()
    """The code is valid, but falls short of the best tier."""
    NOT_JUDGED = auto()
    """A mistake in another question stands in the way, so this input counts for nothing."""
    WAIVED = auto()
    """It passes only because the course waives what it got wrong."""
    ORDINARY_PASSED = auto()
    """The case has ordinary inputs as well as edge cases, and the ordinary ones all passed."""


class Verdict(Struct):
    """The outcome on one input."""

    status: Status = "passed"
    message: str = ""
    rule: str | None = None
    """A name for reports. A submission can choose it, by naming an exception, so no score reads it."""
    example: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    notes: list[str] = []
    frames: list[Frame] = []
    earned: float | None = None
    """Points, for a case that is not all or nothing."""
    measured: object = None
    """What `grader verify` records of the reference."""
    evidence: object = None
    """Whatever `diagnose` or `compared` needs later."""
    finding: Finding | None = None
    cause: Cause | None = None
    """Why the submission gave no evidence, if it gave none."""
    warning: str = ""
    """What `grader verify` should warn of, if it is the reference that got this verdict."""
    demand: str | None = None
    """The demand that is all that this failure is about. A course may waive it."""
    edge_cases: tuple[str, ...] = ()
    """If the case failed only on edge cases, their demands. The core sets it, and no judge."""

    @property
    def failure(self) -> tuple[Cause | None, str | None]:
        """Shrinking keeps to inputs on which this is the same."""
        return self.cause, self.rule

    @property
    def ended_worker(self) -> bool:
        return bool(self.cause and self.cause.ends_worker)

    @property
    def never_ran(self) -> bool:
        """Whether a file did not load or a function is missing, so that no input is to blame."""
        if self.frames:
            return self.frames[0].function == "<module>"
        return self.cause is Cause.NOT_WRITTEN

    @property
    def faulty(self) -> bool:
        """Whether it shows the code to be wrong, and not just unwritten, unjudged or weak."""
        return (
            self.status in ("failed", "crashed", "timed_out") and self.finding is not Finding.WEAK
        )

    @classmethod
    def failed(cls, violation: Violation, example: Counterexample | None = None) -> "Verdict":
        return cls("failed", violation.message, violation.rule, example)

    @classmethod
    def faulted(cls, fault: Fault, example: Counterexample | None = None) -> "Verdict":
        status, frames = fault.status, fault.frames
        return cls(status, str(fault), fault.rule, example, frames=frames, cause=fault.cause)


STATE_KEPT = Diagnosis(
    "state_kept",
    "Your code passes this input when it is the first one, but fails it after other inputs. So "
    "something is kept from one call to the next. Look for a global variable, a class attribute or "
    "a default argument that your code changes.",
)


class Generate(Struct, frozen=True):
    count: Count


class Check(Case, frozen=True, kw_only=True):
    """A case that can be run. A generated input is itself a case of the same kind."""

    EXAMPLE: ClassVar[type[Counterexample]] = Counterexample
    """The class of its counterexamples."""
    MEASURED: ClassVar[type] = object
    """The type of `Verdict.measured`."""
    UNRECORDED: ClassVar[tuple[str, ...]] = ()
    """The keys that can be edited without making a recording stale."""
    CONTRACT: ClassVar[type | None] = None
    """The type of what `decide_contract` returns, for a kind that has that method."""
    MINOR_NOTES: ClassVar[bool] = False
    """Whether its notes only say how it was checked."""

    def judge(self, session: Session) -> Verdict:
        """Ask the worker for evidence on this one input, and judge it."""
        raise NotImplementedError(f"{type(self).__name__} has no method `judge`.")

    def functions(self) -> Sequence[str]:
        """The functions or classes that it tests, each as FILE.NAME."""
        return ()

    def relies_on(self) -> Sequence[str]:
        """Other functions of the submission that the tested one is likely to call, as FILE.NAME.

        If one of them fails a case of its own, reports show that failure first.
        """
        return ()

    def request(self) -> Request | None:
        """What `judge` asks, if it asks just once. Generated inputs then go out in bulk."""
        return None

    def generated(self, random: Random) -> Sequence["Check"]:
        """The inputs that this case stands for, smallest first. None for a written case."""
        return ()

    def uses_reference(self) -> bool:
        """Whether `judge` and `generated_with` may ask the reference, as `session.reference`."""
        return False

    def generated_with(self, reference: Reference, random: Random) -> Sequence["Check"]:
        """As `generated`, for a case that uses the reference. A hand-out gets a recording of these."""
        return self.generated(random)

    def decide_contract(self, reference: Reference, inputs: Sequence["Check"]) -> object:
        """What holds for every input of every case of this function, as plain data.

        It is called once, with inputs of all those cases. `reference.contract` then returns it.
        """
        raise NotImplementedError(f"{type(self).__name__} has no method `decide_contract`.")

    def old_answers_serve(self, reference: Reference, inputs: Sequence["Check"]) -> bool:
        """Whether a recording that has no contract says enough to decide one."""
        return False

    def ask_ahead(self, reference: Reference) -> None:
        """Ask the reference what `judge` will ask of it, so that many submissions can share that."""

    def course_functions(self) -> Mapping[str, bool]:
        """What it needs from `Reference.function`, and for each whether `judge` itself calls it.

        Only the files of those that `judge` calls go into a hand-out.
        """
        return {}

    def smaller(self) -> Iterable["Check"]:
        """Inputs to try in place of this one, the boldest cuts first."""
        return ()

    def needs_shrinking(self, verdict: Verdict) -> bool:
        """Whether this failure is shrunk even if the input is written, as it is too large to read."""
        return False

    def complexity(self) -> tuple[float, ...]:
        """Shrinking accepts only a strict fall in this. It begins with the input's size."""
        return (0,)

    def demands(self) -> set[str]:
        """What this input asks beyond the ordinary: keys of its topic's `waivers`."""
        return set()

    def without(self, demand: str) -> "Check | None":
        """The same input without that demand, if there is one. It shows what caused a failure."""
        return None

    def explains(self, demand: str, verdict: Verdict) -> bool:
        """Whether the demand can be the cause of this failure. If not, it is no edge case."""
        return True

    def passes_trivially(self) -> bool:
        """Whether a constant, such as [], None or 0, passes. Such cases alone earn nothing."""
        return False

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        return verdict.diagnosis

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        """The verdict, held against the reference's recorded result if there is one."""
        return verdict

    def needs_recording(self) -> bool:
        """Whether it cannot be graded without the reference's recorded result."""
        return False

    def course_faults(self, measured: object) -> Iterable[str]:
        """What `grader verify` should say of this case, given the reference's result."""
        return ()

    def thresholds(self) -> Sequence[str]:
        """What each of its tiers asks, for the hand-out's table of points."""
        return ()

    def stub_sentences(self, reference: Reference) -> Sequence[str]:
        """What it demands, in full sentences, for the generated stub of its first function."""
        return ()

    def usual_question(self) -> str:
        """The id of the question that it belongs to, if it is run from a file outside a course."""
        return ""

    def inputs(self, seed: str) -> Sequence["Check"]:
        # A batch asks once for each submission, and the inputs carry their own cached tables.
        if seed not in self._inputs:
            self._inputs.clear()
            self._inputs[seed] = self.generated(Random(seed))
        return self._inputs[seed]

    def as_data(self) -> CaseKeys:
        """The keys of a case file with this input, and none that concern points or feedback."""
        # Defaults are compared by value: they are no longer the same objects in another process.
        given = {
            field.encode_name: getattr(self, field.name)
            for field in _fields(type(self))
            if getattr(self, field.name) != field.default
            and (field.name == "kind" or field.name not in Case.__struct_fields__)
        }
        data: CaseKeys = msgspec.json.decode(msgspec.json.encode(given))
        return data

    @cached_property
    def demanded(self) -> set[str]:
        return self.demands()

    @cached_property
    def kept(self) -> dict[str, object]:
        """For what the grader has worked out about this case, and can use for the next submission."""
        return {}

    @cached_property
    def _inputs(self) -> dict[str, Sequence["Check"]]:
        return {}
