"""What `grader run` does with local search: a case, or a race on its landscape or on eight queens."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

import click

from grader.authoring import Attempt, CourseError, Input, Options, replace
from grader.search.common.queens import random_board
from grader.search.common.run_demo import (
    FUNCTIONS,
    RunDemo,
    algorithms,
    as_written,
    is_queens,
    try_runs,
)
from grader.search.local_search.annealing_check import AnnealingCheck
from grader.search.local_search.beam_check import BeamCheck
from grader.search.local_search.hill_check import HillCheck
from grader.search.local_search.landscape_check import LandscapeCheck
from grader.search.local_search.schedules import NAMED, temperatures

STEPS = 2000
ROUNDS = 20
CLIMBS = 20
COMPARED_RUNS = 20
MOST_ROUNDS = 2000
MOST_CLIMBS = 200


class LocalSearchDemo(RunDemo):
    help = """On `queens`, the eight queens, and on a landscape, -a takes hill_climbing,
    stochastic_hill_climbing, restarts, annealing, beam, stochastic_beam or genetic.

    \b
      grader run queens -a hill_climbing --animate
      grader run queens --runs 10 --html queens.html
      grader run queens --schedule fast --schedule "2 * 0.995 ** t"
      grader run annealing/cooling
    """
    options = (
        click.Option(
            ["--schedule", "schedules"],
            multiple=True,
            help=f'For annealing: {", ".join(NAMED)}, or a formula such as "2 * 0.99 ** t". '
            "May be repeated.",
        ),
    )
    limits = (
        click.Option(
            ["--runs"],
            type=click.IntRange(1, 500),
            help=f"Of each local search: 1, or {COMPARED_RUNS} with several schedules.",
        ),
        click.Option(
            ["--steps"],
            type=click.IntRange(1, 20_000),
            help=f"Steps of annealing ({STEPS}), climbs or rounds ({ROUNDS}), or generations (100).",
        ),
        click.Option(
            ["--sideways"], type=click.IntRange(0, 1000), default=100, help="Moves in a row: 100."
        ),
        click.Option(["--beam-width"], type=click.IntRange(1, 100), default=10, help="k: 10."),
    )

    def attempts(self, given: Input, options: Options) -> Sequence[Attempt]:
        case = None
        if isinstance(given.case, LandscapeCheck):
            case = given.case
        if not case and not is_queens(given):
            return []
        names = algorithms(options)
        if options["schedules"] and "annealing" not in names:
            names.append("annealing")
        if case and not names and not options["runs"]:
            return [as_written(case, given)]
        if case and case.generate:
            raise CourseError(f"{given.name} has many landscapes. Choose a case that has one.")
        if case and names == ["genetic"]:
            raise CourseError("The genetic algorithm needs boards. Try `grader run queens`.")
        runs = options["runs"] or 1
        if not options["runs"] and len(options["schedules"]) > 1:
            runs = COMPARED_RUNS
        if case and not names:
            copies = [replace(case, trials=1, seed=abs(given.seed) + n) for n in range(runs)]
            return [partial(try_runs, case.called()[0], copies)]
        return [
            partial(try_runs, name, [_placed(search, k, case, given.seed, n) for n in range(runs)])
            for name, search, k in _searches(names or [*FUNCTIONS], options)
        ]


def _searches(names: Sequence[str], options: Options) -> Iterator[tuple[str, LandscapeCheck, int]]:
    """Give each search's name, its case without a landscape, and how many starts it takes."""
    steps = options["steps"]
    for name in names:
        function: Any = FUNCTIONS[name]
        if name == "annealing":
            for schedule in options["schedules"] or ["slow"]:
                heat = temperatures(schedule, steps or STEPS)
                if options["schedules"]:
                    title = f"annealing, {schedule}"
                else:
                    title = name
                yield title, AnnealingCheck(kind="annealing", temperatures=heat), 1
        elif "beam" in name:
            rounds = min(steps or ROUNDS, MOST_ROUNDS)
            beam = BeamCheck(kind="beam", function=function, rounds=rounds)
            yield name, beam, options["beam_width"]
        elif name != "genetic":
            climb = HillCheck(kind="hill_climbing", function=function)
            if climb.steepest:
                climb = replace(climb, sideways=options["sideways"])
            starts = 1
            if climb.restarts:
                starts = min(steps or CLIMBS, MOST_CLIMBS)
            yield name, climb, starts


def _placed(
    search: LandscapeCheck, k: int, case: LandscapeCheck | None, seed: int, run: int
) -> LandscapeCheck:
    """Put a search on the case's landscape, or on eight queens. All have the same first start."""
    random = Random(f"{seed}/{run}")
    search = replace(search, seed=random.getrandbits(32))
    if case and not case.queens:
        if search.called()[0] == "stochastic_beam_search" and min(case.values) <= 0:
            raise CourseError("stochastic_beam needs values above 0. Choose another case.")
        search = replace(search, values=case.values, reach=case.reach)
        drawn = random.sample(range(len(case.values)), len(case.values))
    else:
        size = (case and case.queens) or 8
        search = replace(search, queens=size)
        drawn = [random_board(random, size) for _ in range(k)]
    if case:
        drawn = [*case.starts, *drawn]
    return replace(search, starts=tuple(dict.fromkeys(drawn))[:k])
