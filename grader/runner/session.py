"""How the grader talks to a submission, wherever its code runs.

`ProcessSession` runs it in confined processes, and `InProcessSession` in the grader's own.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, get_type_hints

from grader.runner.worker.request import RequestFor

DEFAULT_ADAPTER = "grader.runner.worker.submission"
SLEEP_FACTOR = 4
"""How many times its CPU limit a case may spend asleep."""


class Setup(NamedTuple):
    """What a session runs, and under which conditions."""

    folder: Path
    limits: dict[str, Any]
    """The `limits` of the course file."""
    adapter: str
    """The module whose class `Submission` loads the files."""
    names: Mapping[str, str]
    workers: Mapping[str, str]
    """The file of each module that defines requests, by the module's name."""
    private: Sequence[str]
    """The paths that the submission must not read, with their links followed."""
    require_confinement: bool
    libraries: Sequence[str] = ()
    """The top-level modules of the course's `requirements`. Importing them is not charged."""
    preloaded: Sequence[str] = ()
    """The modules that the requests so far have named as `PRELOADED`."""
    counts: bool = False
    """Whether the grade counts, as it does not in a student's own copy."""


class Attempted(Protocol):
    """What a piece of work that was given to `Session.run` returns."""

    @property
    def found_fault(self) -> bool:
        """Whether the submission did something wrong, which is held against it."""


T = TypeVar("T")
A = TypeVar("A", bound=Attempted)


class Reference(Protocol):
    """The course's own code. Its solutions run in a session of their own, or were recorded."""

    def ask(self, request: RequestFor[T]) -> T:
        """The solutions' answer. Raises `ReferenceFault` if they give none.

        Ask only what follows from the input, and nothing that depends on the submission, so that
        `grader verify --record` can store every answer.
        """

    def contract(self, kind: type[T]) -> T:
        """What `decide_contract` returned for this function. `kind` is its type."""
        ...

    def function(self, name: str) -> Callable[..., object]:
        """A function, as FILE.NAME, from a file beside the course file."""


class Session(Protocol):
    """A conversation with one submission. A judge needs only `ask`."""

    folder: Path
    """Where the submission's files are."""
    reference: Reference
    """It is there while a case that uses the reference is graded."""
    protections: dict[str, bool]
    """For each means of confinement, whether it has held in every worker so far."""
    counts: bool
    """Whether the grade counts. Only then may a judge ask for a `companion`."""

    def ask(self, request: RequestFor[T]) -> T:
        """The request's answer. Raises `Fault` if the submission gives none of the right type."""

    def expect(self, requests: Sequence[RequestFor[object]]) -> None:
        """Announce the next requests, all of one class, so that they can be answered early."""

    def reload(self) -> None:
        """Run the submission's files anew before the next request. The time limit runs on."""

    def output(self) -> str:
        """What was printed since the last reload or `forget_output`, cut to the limit."""

    def forget_output(self) -> None:
        """Drop what has been printed so far."""

    def run(self, work: Callable[[], A], seconds: float, sleep: float) -> A:
        """Do work that counts for a score, with limits on CPU time and on sleep.

        The work may be called more than once, so it must change nothing. Its result is never one
        that a busy machine, or what earlier work left behind, has caused to find a fault.
        """

    def begin(self, seconds: float, sleep: float | None = None) -> None:
        """Start afresh, and give the requests that follow this much time in all."""

    def resume(self, series: object, seconds: float, sleep: float) -> None:
        """As `begin`, but all stays loaded if the last work was of the same series."""

    def companion(self, name: str, has_submission: bool) -> "Session":
        """Another confined session, which shares no process and no file with this one.

        It starts afresh and resumes when this one does, with several times its time.
        """

    def dismiss_companions(self) -> None:
        """End them, so that `companion` gives new ones."""

    def spent(self) -> float:
        """The seconds that the submission has used since it was last given a time limit."""

    def warm_up(self) -> None:
        """Get ready for a request while the caller does other work."""

    def close(self) -> None:
        """End all that the submission has started, and remove its temporary files."""


class Unconfined(Exception):
    """Confinement was required, and this system does not offer all of it."""


@cache
def evidence_of(request: type[RequestFor[object]]) -> Any:
    """The type of a request's answer."""
    return get_type_hints(request.answer, include_extras=True).get("return", object)
