"""The part of `grader verify` that --mutants adds."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import dedent, indent

import click

from grader.cli.output import say
from grader.cli.progress import progress_display
from grader.grading.job import Job
from grader.grading.mutants import marks
from grader.grading.mutants.solutions import Mutant, mutants
from grader.grading.mutants.trials import Outcome, try_mutants
from grader.grading.parts import Part
from grader.grading.pool import cores
from grader.reports.text import count

ADVICE = """\
Each change above keeps full marks. If it makes the program wrong, add a case whose input shows
that. If the program is still right (it breaks a tie another way, for example), copy its entry
below into this file, under one line `right:`, and write the reason:
{path}
"""


def check_mutants(
    job: Job, parts: Sequence[Part], report: Callable[[str, Iterable[str]], None], whole: bool
) -> None:
    """`whole` says that all the questions were chosen."""
    marked = marks.read_marks(job.folder)
    tested = {name for part in parts for item in part.items for name in item.case.functions()}
    every = [
        mutant for mutant in mutants(job.folder, tested) if not job.given.replaces(mutant.file)
    ]
    unmarked = [mutant for mutant in every if marks.key(mutant) not in marked]
    with progress_display() as progress:
        outcomes = try_mutants(job, parts, unmarked, cores(), progress)
    survivors = [outcome for outcome in outcomes if outcome.survived]
    for survivor in survivors:
        say(f"\n{_place(survivor.mutant)}, tried on {', '.join(survivor.questions)}")
        say(_diff(survivor.mutant))
    if survivors:
        say("\n" + ADVICE.format(path=job.folder / marks.FILE))
        say("right:\n" + "".join(indent(marks.entry(one.mutant), "  ") for one in survivors))
    caught = sum(bool(outcome.caught_by) for outcome in outcomes)
    say(
        f"Tried {count(len(outcomes), 'mutant')}: {caught} caught, {len(survivors)} with full "
        f"marks. Left out as marked right: {len(every) - len(unmarked)}."
    )
    if whole and (untested := _untested(unmarked, outcomes)):
        say(f"No case reaches this code, so it was not changed: {', '.join(untested)}.")
    report("The cases catch every mutant", (_place(one.mutant) for one in survivors))
    faults = [
        f"{_place(one.mutant)}, as `{one.mutant.new.strip()}`: {one.fault}"
        for one in outcomes
        if one.fault
    ]
    report("Every mutant can be judged", faults)
    keys = set(map(marks.key, every))
    stale = "This entry is stale, as the solutions have no such mutant. Correct it or remove it."
    report(
        f"The entries of {marks.FILE} are current",
        (f"{marks.FILE}, line {line}: {stale}" for key, line in marked.items() if key not in keys),
    )


def _untested(every: Sequence[Mutant], outcomes: Sequence[Outcome]) -> list[str]:
    tried = {outcome.mutant for outcome in outcomes}
    left = (mutant for mutant in every if mutant.function and mutant not in tried)
    return list(dict.fromkeys(f"{m.file.removesuffix('.py')}.{m.function}" for m in left))


def _place(mutant: Mutant) -> str:
    place = f"{mutant.file}, line {mutant.line}"
    if mutant.function:
        return f"{place}, in {mutant.function}"
    return place


def _diff(mutant: Mutant) -> str:
    old = indent(dedent(mutant.old), "- ")
    new = indent(dedent(mutant.new), "+ ")
    return f"{click.style(old, fg='red')}\n{click.style(new, fg='green')}"
