"""grader verify"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import click

from grader.assignment import job_for, open_course
from grader.cli import options
from grader.cli.mutants import check_mutants
from grader.cli.output import say
from grader.course.errors import CourseError
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.packaged import own_folder
from grader.course.solutions import OUR_STUBS, is_ours, solutions_folder
from grader.grading.check import Check
from grader.grading.division import point_lines
from grader.grading.parts import Part, suites_in
from grader.grading.pool import cores
from grader.grading.recording import recordings
from grader.grading.selection import select
from grader.grading.submissions import grade_parts
from grader.publish.stubs import stub_sources
from grader.publish.verify.files import refusals, signatures, unlisted
from grader.publish.verify.hints import hint_faults
from grader.publish.verify.marks import full_marks, no_marks, passed_by_nothing
from grader.publish.verify.needs import lacking
from grader.publish.verify.variation import varying
from grader.reports.text import count, one_line

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
Solved = dict[Path, list[Part]]
"""Questions, by the folder that holds their solutions."""


class Report:
    """Prints the outcome of each check, and counts the faults."""

    def __init__(self) -> None:
        self.faults = 0

    def check(self, title: str, faults: Iterable[str]) -> None:
        lines = [f"       {one_line(fault)}" for fault in faults]
        self.faults += len(lines)
        mark = click.style("ok    ", fg="green")
        if lines:
            mark = click.style("FAILED", fg="red")
        say("\n".join([f"{mark} {title}", *lines]))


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
    mutants: bool,
) -> None:
    """Check a course after editing it. The exit status is 1 if it has faults."""
    course = open_course(course_name)
    if reference:
        course.reference = reference.resolve()
    parts = select(course, questions)
    say("\n".join(point_lines(parts)))
    for warning in unlisted(course):
        say(f"{click.style('Warning:', fg='yellow')} {one_line(warning)}")
    report = Report()
    _check_solutions(report, course, parts, record, seeds)
    _check_stubs(report, course, parts, stubs)
    if mutants:
        _check_mutants(report, course, parts, whole=not questions)
    if report.faults:
        say(f"The course has {count(report.faults, 'fault')}.")
        raise click.exceptions.Exit(1)
    say("The course is sound.")


def _check_solutions(
    report: Report, course: Course[Check], parts: Sequence[Part], record: bool, seeds: int
) -> None:
    solved = _by_solutions(course, parts)
    if suites := suites_in(parts):
        named = [f"{path.name}: {fault}" for path in suites for fault in suites[path].faults()]
        report.check("Every test can count for a grade", named)
    faults = _each(solved, lambda folder, group: varying(job_for(folder, course), group))
    report.check("The solutions always give the same answers", faults)
    if report.faults:  # Any later check would fail too, for a reason that misleads.
        return
    if any((item.suite or item.case).hints for part in parts for item in part.items):
        faults = _each(solved, lambda folder, group: hint_faults(job_for(folder, course), group))
        report.check("No hint is given to a right program", faults)
        if report.faults:
            return
    report.check(
        "Recorded results are current, and every tier can be reached",
        _recording_faults(course, parts, record),
    )
    with _needing_recordings(report):
        for seed in range(course.settings.seed, course.settings.seed + seeds):
            lost: list[str] = []
            for folder, group in solved.items():
                lost += full_marks(grade_parts(job_for(folder, course, seed), group, cores()))
            report.check(f"The reference gets full marks under seed {seed}", lost)


def _needing_recordings(report: Report) -> AbstractContextManager[None]:
    """Some cases cannot be graded without their recording, and a missing one has been reported."""
    if report.faults:
        return suppress(CourseError)
    return nullcontext()


def _recording_faults(course: Course[Check], parts: Sequence[Part], record: bool) -> list[str]:
    faults: list[str] = []
    for folder, group in _by_solutions(course, _not_taken(course, parts)).items():
        faults += recordings(job_for(folder, course), group, record)
    return faults


def _check_stubs(
    report: Report, course: Course[Check], parts: Sequence[Part], stubs: Path | None
) -> None:
    solutions_pass = not report.faults
    written = stubs or own_folder(course.path, "student")
    if not written and all(is_ours(course, id) for id in course.files):
        written = OUR_STUBS
    if written:  # Stubs that are made from the solutions cannot differ from them.
        folders = [*filter(None, [course.reference]), *_by_solutions(course, select(course))]
        unlike = signatures(written, folders, given_by(course))
        report.check("The stubs and the reference have the same signatures", unlike)
    try:
        files = stub_sources(course, stubs)
    except CourseError as error:
        report.check("Every question has a stub", [str(error)])
        return
    own = [part for part in parts if not is_ours(course, part.question.id)]
    with _needing_recordings(report):
        report.check("The stubs get no marks", no_marks(course, parts, files))
        if own:
            report.check("A body that does nothing fails", passed_by_nothing(course, own, files))
    if not solutions_pass:
        return
    refused = list(refusals(course, stubs))
    report.check("A hand-out can be written", refused)
    if refused:
        return
    solved = _by_solutions(course, parts)
    faults = _each(solved, lambda folder, group: lacking(course, folder, group, files))
    report.check("Students get all that the solutions need", faults)


def _check_mutants(
    report: Report, course: Course[Check], parts: Sequence[Part], whole: bool
) -> None:
    if report.faults:
        say("No mutants were tried. Mend the faults above first.")
        return
    own = _not_taken(course, parts)
    if len(own) < len(parts):
        say("No mutants are tried for a taken question. Verify the course that it comes from.")
    for folder, group in _by_solutions(course, own).items():
        is_whole = whole and folder == (course.reference or folder)
        check_mutants(job_for(folder, course), group, report.check, whole=is_whole)


def _not_taken(course: Course[Check], parts: Sequence[Part]) -> list[Part]:
    """What was taken from another course is recorded, and tried with mutants, in that course."""
    return [part for part in parts if course.case_home(part.question.id) is course]


def _each(solved: Solved, check: Callable[[Path, list[Part]], Iterable[str]]) -> Iterator[str]:
    for folder, group in solved.items():
        yield from check(folder, group)


def _by_solutions(course: Course[Check], parts: Iterable[Part]) -> Solved:
    groups: Solved = {}
    for part in parts:
        folder = solutions_folder(course, part.question.id)
        if not folder or not folder.is_dir():
            raise click.UsageError(
                f"There is no `reference` folder beside the course, for '{part.question.id}'. "
                "Name it with --reference."
            )
        groups.setdefault(folder, []).append(part)
    return groups
