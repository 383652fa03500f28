"""What the kinds of case have in common whose evidence is runs of yields."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from grader.authoring import Check, Diagnosis, Invalid, RequestFor, Session, Verdict, replace
from grader.search.common.frequencies import RISK
from grader.search.common.run_figures import RunExample
from grader.search.common.run_worker import Runs, Trials, WatchedRuns
from grader.search.common.runs import SPARE, checked_runs
from grader.search.common.seeded import SEEDS, SeededCheck

LONG = 1100
"""Steps in a long run: more than a program's own limit is likely to allow."""
SCALES = (2.0**-70, 2.0**-30, 2.0**-10, 2.0**30, 2.0**200)
"""Powers of two, by which a float is multiplied exactly."""
HARDER_RISK = RISK / 100
"""The risk of each input that `thorough` adds. No case has as many as 100 that are counted."""
MOST_SHRUNK = 100
"""A longer run is shown as it is, as each try to shrink it would be slow."""

GLOBAL_RANDOM = (
    "Your code uses Python's global `random` module. That costs no points, but a run is easier to "
    "repeat if you use only the `random` argument of your function."
)
SEEDS_RANDOM = (
    "Your code calls `seed`. Remove that call: the grader has already seeded the `random` "
    "argument, and a fixed seed makes every run the same."
)
SEEDED = Diagnosis(
    "seeds_random",
    "Your code calls `seed`, and all the runs came out the same. Remove the call of `seed`.",
)
POWER = Diagnosis(
    "caret_for_power", "In Python, ^ does not give a power. Write math.exp(x), or a ** b."
)
OWN_LIMIT = Diagnosis(
    "own_limit",
    "Your code is right on short runs, and stops too early only on this long one. Does your loop "
    "have a limit of its own? Remove it.",
)


class Observed(NamedTuple):
    runs: Runs
    notes: list[str]


class RunCheck(SeededCheck, frozen=True, kw_only=True):
    trials: Trials = 1
    thorough: bool = False
    """With `generate`: add the inputs of `harder`."""

    EXAMPLE = RunExample

    def longest(self) -> int:
        """The most yields that a correct run can have."""
        raise NotImplementedError

    @property
    def budget(self) -> int:
        """After so many yields, a generator is cut off."""
        return self.longest() + SPARE

    def copies(self) -> int:
        if self.trials == 1:
            return 5
        return 1

    def harder(self, random: Random) -> Iterable["RunCheck"]:
        """Make inputs with extreme values, with counted trials and with long runs."""
        return ()

    def observed(self, session: Session) -> Observed:
        raise NotImplementedError

    def judged(self, runs: Runs) -> Verdict:
        raise NotImplementedError

    def drawing(self, runs: Runs) -> RunExample:
        """Draw what the program did, with nothing marked as wrong."""
        raise NotImplementedError

    def misconception(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        return None

    def observe(self, session: Session, request: RequestFor[WatchedRuns]) -> Observed:
        """Ask for the runs. `observed` must still check that their states are real ones."""
        runs, used_global, seeded = session.ask(request)
        notes = []
        if seeded:
            notes = [SEEDS_RANDOM]
        elif used_global:
            notes = [GLOBAL_RANDOM]
        return Observed(checked_runs(runs, self.trials, self.budget), notes)

    def runs(self, session: Session) -> Runs:
        return self.observed(session).runs

    def judge(self, session: Session) -> Verdict:
        runs, notes = self.observed(session)
        verdict = self.judged(runs)
        verdict.notes = notes
        verdict.evidence = runs
        return verdict

    def shown(self, session: Session) -> Verdict:
        """Judge the case as `judge` does, but give a pass a drawing too."""
        runs, notes = self.observed(session)
        verdict = self.judged(runs)
        verdict.example = verdict.example or self.drawing(runs)
        verdict.notes = notes
        return verdict

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        counted = isinstance(verdict.example, RunExample) and verdict.example.tallies
        all_alike = isinstance(verdict.evidence, list) and len(verdict.evidence) == 1
        if counted and all_alike and SEEDS_RANDOM in verdict.notes:
            return SEEDED
        if verdict.rule == "TypeError" and "operand type(s) for ^" in verdict.message:
            return POWER
        # Draws that never vary would fit misconceptions that the program does not have.
        if SEEDS_RANDOM in verdict.notes:
            return None
        return self.misconception(verdict, session)

    @property
    def risk(self) -> float:
        if self.kept.get("harder"):
            return HARDER_RISK
        return RISK

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.thorough:
            return SeededCheck.generated(self, random)
        plain = replace(self, thorough=False)
        cases = [*plain.generated(random)]
        for case in replace(plain, generate=None).harder(random):
            cases.append(replace(case, seed=random.randrange(SEEDS)))
            cases[-1].kept["harder"] = True  # It is no key of a case file.
        return cases

    def smaller(self) -> Iterable[Check]:
        slow = self.kept.get("harder") and (self.trials > 1 or self.longest() > MOST_SHRUNK)
        if slow:
            return ()
        return SeededCheck.smaller(self)

    def check_keys(self, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
        if self.thorough and not self.generate:
            raise Invalid("`thorough` has no effect without `generate`. Remove it.", "thorough")
        SeededCheck.check_keys(replace(self, thorough=False), needed, optional)


def only(fitting: Sequence[Diagnosis | None]) -> Diagnosis | None:
    """Name a misconception only if no other explains the evidence, nor does right code."""
    if len(fitting) == 1:
        return fitting[0]
    return None
