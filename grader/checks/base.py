"""What a kind of case provides. Only `judge` is required."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache, cached_property
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from grader.course.model import Case, Count, Demand
from grader.record import Counterexample, Diagnosis, Frame, Solution, Status
from grader.rules.plans import Breach
from grader.runner.faults import Cause, Fault
from grader.runner.session import Session

_fields: Any = cache(msgspec.structs.fields)


class Finding(Enum):
    """What scoring must know beyond the status. No text from a submission can become one."""

    WEAK = auto()
    """The code is valid, but falls short of the best tier."""
    NOT_JUDGED = auto()
    """A mistake in another question stands in the way, so this input counts for nothing."""
    WAIVED = auto()
    """It passes only because the course waives what it got wrong."""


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
    measured: Solution | None = None
    """What `grader verify` records of the reference."""
    evidence: Any = None
    finding: Finding | None = None
    cause: Cause | None = None
    """Why the submission gave no evidence, if it gave none."""
    demand: Demand | None = None
    """The demand that is all that this failure is about. A course may waive it."""

    @property
    def failure(self) -> tuple[Cause | None, str | None]:
        """Shrinking keeps to inputs on which this is the same."""
        return self.cause, self.rule

    @property
    def faulty(self) -> bool:
        """Whether it shows the code to be wrong, and not just unwritten, unjudged or weak."""
        return (
            self.status in ("failed", "crashed", "timed_out") and self.finding is not Finding.WEAK
        )

    @classmethod
    def failed(cls, breach: Breach, example: Counterexample | None = None) -> "Verdict":
        return cls("failed", breach.message, breach.rule, example)

    @classmethod
    def faulted(cls, fault: Fault, example: Counterexample | None = None) -> "Verdict":
        status, frames = fault.status, fault.frames
        return cls(status, str(fault), fault.rule, example, frames=frames, cause=fault.cause)


class Generate(Struct, frozen=True):
    count: Count


class Check(Case, frozen=True, kw_only=True):
    """A case that can be run. A generated input is itself a case of the same kind."""

    def judge(self, session: Session) -> Verdict:
        """Ask the worker for evidence on this one input, and judge it."""
        raise NotImplementedError

    def opening(self) -> tuple[str, dict[str, Any]] | None:
        """The task and arguments of `judge`, if it asks just once. Inputs then go out in bulk."""
        return None

    def generated(self, random: Random) -> Sequence["Check"]:
        """The inputs that this case stands for, smallest first. None for a written case."""
        return ()

    def smaller(self) -> Iterable["Check"]:
        """Inputs to try in place of this one, the boldest cuts first."""
        return ()

    def complexity(self) -> tuple[float, ...]:
        """Shrinking accepts only a strict fall in this. It begins with nodes or open cells."""
        return (0,)

    def demands(self) -> set[Demand]:
        return set()

    def effortless(self) -> bool:
        """Whether a constant, such as [], None or 0, passes. Such cases alone earn nothing."""
        return False

    def runs_last(self) -> bool:
        """Whether it counts only after the question's other cases have passed."""
        return False

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        return verdict.diagnosis

    def compared(self, verdict: Verdict, reference: Solution | None) -> Verdict:
        """The verdict, held against the reference's recorded result."""
        if verdict.example:
            verdict.example.reference = reference
        return verdict

    def inputs(self, seed: str) -> Sequence["Check"]:
        # A batch asks once for each submission, and the inputs carry their own cached tables.
        if seed not in self._inputs:
            self._inputs.clear()
            self._inputs[seed] = self.generated(Random(seed))
        return self._inputs[seed]

    def as_data(self) -> dict[str, Any]:
        """The keys of a case file with this input, and none that concern points or feedback."""
        # Defaults are compared by value: they are no longer the same objects in another process.
        given = {
            field.name: getattr(self, field.name)
            for field in _fields(type(self))
            if getattr(self, field.name) != field.default
            and (field.name == "kind" or field.name not in Case.__struct_fields__)
        }
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(given))
        return data

    @cached_property
    def demanded(self) -> set[Demand]:
        return self.demands()

    @cached_property
    def _inputs(self) -> dict[str, Sequence["Check"]]:
        return {}
