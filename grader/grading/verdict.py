"""What a judge says about one input."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from grader.counterexample import Counterexample
from grader.record import Diagnosis, Doubt, Frame, Status
from grader.runner.faults import Cause, Fault


class Violation(NamedTuple):
    """A broken rule: its name, and a sentence that tells the student what happened."""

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
    """The outcome on one input. `Verdict()` is a pass, and `Verdict.failed` makes a failure."""

    status: Status = "passed"
    message: str = ""
    rule: str | None = None
    """A name for reports. A submission can choose it, by naming an exception, so no score reads it."""
    example: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    """The core fills it in from `Check.diagnose`, unless it is set already."""
    notes: list[str] = []
    """Remarks for the student that change no score."""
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
    """The fault that `grader verify` reports, if it is the reference that got this verdict."""
    doubt: Doubt | None = None
    """Why this failure may be no fault of the submission. A batch then holds the score."""
    demand: str | None = None
    """The demand that is all that this failure is about. A course may waive it."""
    edge_cases: tuple[str, ...] = ()
    """If the case failed only on edge cases, their demands. The core sets it, and no judge."""
    answer: str = ""
    """What the submission did wrong, such as "returns None". By default, the message says it."""

    @classmethod
    def failed(cls, violation: Violation, example: Counterexample | None = None) -> "Verdict":
        """The evidence breaks a rule."""
        return cls("failed", violation.message, violation.rule, example)

    @classmethod
    def faulted(cls, fault: Fault, example: Counterexample | None = None) -> "Verdict":
        """There is no evidence. A judge catches `Fault` only to add a counterexample with this."""
        return cls(
            fault.status, str(fault), fault.rule, example, frames=fault.frames, cause=fault.cause
        )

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
        if self.finding is Finding.WEAK:
            return False
        return self.status in ("failed", "crashed", "timed_out")
