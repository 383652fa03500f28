"""grader verify"""

from collections.abc import Iterable
from pathlib import Path

import click

from grader.assignment import grade, job_for, open_course
from grader.cli import options
from grader.cli.mutants import check_mutants
from grader.cli.output import say
from grader.course.packaged import beside
from grader.grading import verify
from grader.grading.division import point_lines
from grader.grading.pool import cores
from grader.grading.recording import recordings
from grader.grading.selection import select
from grader.reports.text import count, one_line

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("verify")
@options.course
@options.questions
@click.option("--record", is_flag=True, help="Rewrite the reference's recorded results.")
@click.option("--mutants", is_flag=True, help="List the small bugs that keep full marks.")
@click.option("--seeds", default=3, type=click.IntRange(1), help="How many seeds to try.")
@click.option("--reference", type=FOLDER, help="The solutions, if not beside the course.")
@click.option("--stubs", type=FOLDER, help="The stubs, if not beside the course.")
def command(
    course_name: str,
    questions: tuple[str, ...],
    record: bool,
    seeds: int,
    reference: Path | None,
    stubs: Path | None,
    mutants: bool = False,
) -> None:
    """Check a course after editing it. The exit status is 1 if it has faults."""
    course = open_course(course_name)
    parts = select(course, questions)
    reference = reference or _beside(course.path, "reference")
    course.reference = reference.resolve()
    stubs = stubs or _beside(course.path, "student")
    faults = 0
    say("\n".join(point_lines(parts)))

    def report(title: str, found: Iterable[str]) -> None:
        nonlocal faults
        lines = [f"       {one_line(fault)}" for fault in found]
        faults += len(lines)
        mark = click.style("FAILED", fg="red") if lines else click.style("ok    ", fg="green")
        say("\n".join([f"{mark} {title}", *lines]))

    report(
        "The stubs and the reference have the same signatures", verify.signatures(stubs, reference)
    )
    stale = recordings(job_for(reference, course), parts, rewrite=record)
    report("Recorded results are current, and every tier can be reached", stale)
    # Cases that prescribe the reference's order cannot be graded without its recording.
    if not faults or not any(i.case.needs_recording() for p in parts for i in p.items):
        for seed in range(course.settings.seed, course.settings.seed + seeds):
            result = grade(reference, course, questions=questions, seed=seed, jobs=cores())
            report(f"The reference gets full marks under seed {seed}", verify.full_marks(result))
        result = grade(stubs, course, questions=questions, jobs=cores())
        report("The stubs get no marks", verify.no_marks(result))
    if mutants and faults:
        say("No mutants were tried. Mend the faults above first.")
    elif mutants:
        check_mutants(job_for(reference, course), parts, report, whole=not questions)
    say(f"The course has {count(faults, 'fault')}." if faults else "The course is sound.")
    raise click.exceptions.Exit(1 if faults else 0)


def _beside(course_file: Path, name: str) -> Path:
    if (folder := beside(course_file, name)).is_dir():
        return folder
    flag = "--stubs" if name == "student" else "--reference"
    raise click.UsageError(f"There is no `{name}` folder beside the course. Name it with {flag}.")
