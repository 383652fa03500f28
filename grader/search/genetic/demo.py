"""What `grader run` does with the genetic algorithm: a case, or eight queens."""

from collections.abc import Sequence
from functools import partial
from random import Random

import click

from grader.authoring import Attempt, CourseError, Input, Options
from grader.search.common.run_demo import RunDemo, algorithms, as_written, is_queens, try_runs
from grader.search.genetic.checks import MAX_BOARDS, GeneticCheck
from grader.search.genetic.inputs import boards

GENERATIONS = 100
MOST_GENERATIONS = 2000


class GeneticDemo(RunDemo):
    borrows = (*RunDemo.borrows, "schedules")
    limits = (
        click.Option(
            ["--population"],
            type=click.IntRange(1, MAX_BOARDS),
            default=100,
            help="Boards in a generation, on queens: 100.",
        ),
        click.Option(
            ["--mutation-rate"], type=click.FloatRange(0, 1), default=0.03, help="On queens: 0.03."
        ),
    )

    def attempts(self, given: Input, options: Options) -> Sequence[Attempt]:
        if isinstance(given.case, GeneticCheck):
            if set(algorithms(options)) - {"genetic"}:
                raise CourseError(f"{given.name} is a case of `genetic`. Leave out -a.")
            return [as_written(given.case, given)]
        if not is_queens(given):
            return []
        chosen = algorithms(options)
        if (chosen or options["schedules"]) and "genetic" not in chosen:
            return []
        cases = [
            GeneticCheck(
                kind="genetic",
                function="genetic_algorithm",
                boards=boards(Random(f"{given.seed}/{run}"), options["population"]),
                rate=options["mutation_rate"],
                generations=min(options["steps"] or GENERATIONS, MOST_GENERATIONS),
                seed=Random(f"{given.seed}/{run}").getrandbits(32),
            )
            for run in range(options["runs"] or 1)
        ]
        return [partial(try_runs, "genetic", cases)]
