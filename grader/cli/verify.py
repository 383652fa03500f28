"""grader verify"""

from collections.abc import Iterable
from pathlib import Path

import click

from grader.assignment import grade, job_for, open_course
from grader.cli import options
from grader.cli.mutants import check_mutants
from grader.cli.output import say
from grader.course.load import Course
from grader.course.packaged import own_folder
from grader.course.solutions import is_ours, solutions_folder
from grader.grading.check import Check
from grader.grading.division import point_lines
from grader.grading.pool import cores
from grader.grading.recording import recordings
from grader.grading.selection import Part, select
from grader.grading.submissions import grade_parts
from grader.publish import verify
from grader.publish.stubs import INSTALLED, as_folder, stub_sources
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
    course.reference = reference.resolve() if reference else course.reference
    solved = _by_solutions(course, parts)
    # What was taken from another course is recorded and tried with mutants there.
    own = {
        folder: kept
        for folder, group in solved.items()
        if (kept := [part for part in group if course.case_home(part.question.id) is course])
    }
    faults = 0
    say("\n".join(point_lines(parts)))
    for warning in verify.unlisted(course):
        _warn(warning)

    def report(title: str, found: Iterable[str]) -> None:
        nonlocal faults
        lines = [f"       {one_line(fault)}" for fault in found]
        faults += len(lines)
        mark = click.style("FAILED", fg="red") if lines else click.style("ok    ", fg="green")
        say("\n".join([f"{mark} {title}", *lines]))

    written = stubs or own_folder(course.path, "student")
    if not written and all(is_ours(course, id) for id in course.files):
        written = INSTALLED
    if written:  # Stubs that are made from the solutions cannot differ from them.
        folders = [*filter(None, [course.reference]), *_by_solutions(course, select(course))]
        unlike = verify.signatures(written, *folders)
        report("The stubs and the reference have the same signatures", unlike)
    jobs = ((job_for(at, course), group) for at, group in own.items())
    stale = (fault for job, group in jobs for fault in recordings(job, group, record, _warn))
    report("Recorded results are current, and every tier can be reached", stale)
    # Cases that prescribe the reference's order cannot be graded without its recording.
    if not faults or not any(i.case.needs_recording() for p in parts for i in p.items):
        for seed in range(course.settings.seed, course.settings.seed + seeds):
            results = (grade_parts(job_for(at, course, seed), solved[at], cores()) for at in solved)
            lost = (fault for result in results for fault in verify.full_marks(result))
            report(f"The reference gets full marks under seed {seed}", lost)
        with as_folder(stub_sources(course, stubs)) as folder:
            result = grade(folder, course, questions=questions, jobs=cores())
        report("The stubs get no marks", verify.no_marks(result))
    if mutants and faults:
        say("No mutants were tried. Mend the faults above first.")
    elif mutants:
        if sum(map(len, own.values())) < len(parts):
            say("No mutants are tried for a taken question. Verify the course that it comes from.")
        for folder, group in own.items():
            whole = not questions and folder == (course.reference or folder)
            check_mutants(job_for(folder, course), group, report, whole=whole)
    say(f"The course has {count(faults, 'fault')}." if faults else "The course is sound.")
    raise click.exceptions.Exit(1 if faults else 0)


def _warn(text: str) -> None:
    say(f"{click.style('Warning:', fg='yellow')} {one_line(text)}")


def _by_solutions(course: Course[Check], parts: Iterable[Part]) -> dict[Path, list[Part]]:
    groups: dict[Path, list[Part]] = {}
    for part in parts:
        folder = solutions_folder(course, part.question.id)
        if not folder or not folder.is_dir():
            raise click.UsageError(
                f"There is no `reference` folder beside the course, for '{part.question.id}'. "
                "Name it with --reference."
            )
        groups.setdefault(folder, []).append(part)
    return groups
