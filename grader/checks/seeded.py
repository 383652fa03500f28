"""What the kinds of case that involve chance have in common."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.checks.base import Check, Generate
from grader.course.errors import Invalid
from grader.course.model import Case
from grader.runner.faults import Cause, Fault
from grader.runner.session import Session

Trials = Annotated[int, Meta(ge=1, le=20_000)]
Number = Annotated[float, Meta(ge=-(10**12), le=10**12)]
Runs = list[tuple[tuple[tuple[int, ...], ...], int]]
"""Each distinct run, as the states of each yield, and how many trials gave it."""

SEEDS = 1_000_000
_STATE = Annotated[int, Meta(ge=0, le=10**9)]
_GROUP = Annotated[tuple[_STATE, ...], Meta(max_length=1000)]
_RUNS: Any = list[tuple[tuple[_GROUP, ...], Trials]]
_NUMBERS: Any = list[float | Literal["inf", "-inf", "nan"]]


class SeededCheck(Check, frozen=True, kw_only=True):
    """A written case with no `seed` stands for copies of itself, seeded from the course's seed."""

    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    generate: Generate | None = None

    def copies(self) -> int:
        return 1

    def drawn(self, random: Random, progress: float) -> "SeededCheck":
        """One generated input. `progress` runs from 0 to 1, so that small ones can come first."""
        raise NotImplementedError

    def generated(self, random: Random) -> Sequence[Check]:
        if self.generate:
            count = self.generate.count
            cases = [self.drawn(random, n / count) for n in range(count)]
        else:
            cases = [self] * (self.copies() if self.seed is None else 0)
        cases = [replace(case, seed=random.randrange(SEEDS), generate=None) for case in cases]
        for case in cases:  # Not a field, as it is no key of a case file.
            case.__dict__["written"] = not self.generate
        return cases

    def simpler(self) -> Iterable[Check]:
        return ()

    def smaller(self) -> Iterable[Check]:
        """A written input is shown as written, since its hint speaks of it."""
        return () if self.__dict__.get("written") else self.simpler()

    def check_keys(self, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
        """Refuse a missing key, and one that would have no effect."""
        given = self.as_data().keys() - {"function", "agent", *Case.__struct_fields__}
        allowed = {"generate"} if self.generate else {"seed", *needed, *optional}
        for key in sorted(given - allowed):
            raise Invalid(f"`{key}` has no effect in this case. Remove it.", key)
        for key in () if self.generate else needed:
            if key not in given:
                raise Invalid(f"The case has no `{key}`. Add it, or use `generate`.")


def junk() -> Fault:
    message = "The grader got a result that does not fit its request."
    return Fault("crashed", "junk", message, cause=Cause.JUNK)


def ask_numbers(session: Session, task: str, count: int, /, **arguments: object) -> list[float]:
    values = session.ask(task, _NUMBERS, **arguments)
    if len(values) != count:
        raise junk()
    return [float(value) for value in values]


def ask_runs(session: Session, task: str, trials: int, budget: int, **arguments: object) -> Runs:
    """Shortest first. Only a run that was cut off at the budget ends the trials early."""
    runs: Runs = session.ask(task, _RUNS, trials=trials, budget=budget, **arguments)
    done, longest = sum(n for _, n in runs), max((len(run) for run, _ in runs), default=0)
    if done > trials or longest > budget + 1 or (done < trials and longest <= budget):
        raise junk()
    return sorted(runs, key=lambda item: len(item[0]))
