"""Runs of a search that yields each state, beam or generation, and the rules that all keep."""

from collections.abc import Callable, Sequence

from grader.authoring import Diagnosis, Violation, count, junk
from grader.search.common.run_worker import Group, Runs

Rule = Callable[[Sequence[Group], int], Violation | None]
"""rule(run, n) judges yield n, after those before it have passed. At n = len(run), the stop."""
SHOWN = 40
"""How many yields after the one at fault a counterexample keeps."""
SPARE = 20
"""How far past the longest legal run a generator may go before it is cut off."""
UNIFORM = Diagnosis(
    "uniform_selection",
    "Your code gives every candidate the same chance. The chance must be in proportion to the "
    "value or fitness: twice the value gives twice the chance.",
)


def checked_runs(runs: Runs, trials: int, budget: int) -> Runs:
    """Shortest first. Only a run that was cut off at the budget ends the trials early."""
    done = sum(n for _, n in runs)
    longest = max((len(run) for run, _ in runs), default=0)
    if done > trials or longest > budget + 1 or (done < trials and longest <= budget):
        raise junk()
    return sorted(runs, key=lambda item: len(item[0]))


def first_violation(run: Sequence[Group], rule: Rule) -> tuple[int, Violation] | None:
    return next(((n, violation) for n in range(len(run) + 1) if (violation := rule(run, n))), None)


def noting_cut_off(violation: Violation, run: Sequence[Group], budget: int) -> Violation:
    if len(run) <= budget:
        return violation
    note = f"Your generator does not end, so the grader stopped it after {len(run):,} yields."
    return violation._replace(message=f"{violation.message} {note}")


def judge_start(run: Sequence[Group], starts: Group) -> Violation | None:
    if run and sorted(run[0]) == sorted(starts):
        return None
    if run:
        did = f"The first yield is {_listed(run[0])}"
    else:
        did = "Nothing is yielded"
    return Violation(
        "start", f"{did}. Before the first step, yield what you were given: {_listed(starts)}."
    )


def judge_length(run: Sequence[Group], n: int, steps: int, noun: str) -> Violation | None:
    """Judge the length of a run that yields its start, and then takes a set number of steps."""
    if n == len(run) and n <= steps:
        message = f"The search stops after {n - 1} of its {count(steps, noun)}."
        return Violation("stopped_early", f"{message} Run every {noun}, and yield once after each.")
    if steps < n < len(run):
        message = f"The search has {count(steps, noun)}, but it yields again after that."
        return Violation(
            "no_stop", f"{message} Yield once at the start, and once after each {noun}."
        )
    return None


def _listed(states: Group) -> str:
    return ", ".join(map(str, states[:12])) or "empty"
