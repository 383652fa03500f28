"""grader new"""

from pathlib import Path

import click

from grader.assignment import job_for, open_course
from grader.cli.output import say, write_file
from grader.grading.recording import recordings
from grader.grading.selection import select
from grader.publish.moving_in.course import course_from
from grader.publish.new import copied_files, course_with, example_files
from grader.reports.text import one_line


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "-q",
    "--question",
    "questions",
    multiple=True,
    help="Copy this question, in place of the examples. May be repeated.",
)
@click.option(
    "--course",
    "course_name",
    metavar="NAME",
    help="The packaged course that -q copies from. By default, the one that has the questions.",
)
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=click.Path(exists=True, path_type=Path),
    help="Make it from your test files and solutions, or from a Gradescope autograder or its zip.",
)
def command(
    folder: Path, questions: tuple[str, ...], course_name: str | None, source: Path | None
) -> None:
    """Write a small course of your own to DIR, which must be new or empty."""
    if folder.is_dir() and any(path.name != ".git" for path in folder.iterdir()):
        raise click.UsageError(f"{folder} is not empty. Choose a new folder. Nothing was written.")
    if source and (questions or course_name):
        raise click.UsageError("--from makes the whole course, so leave out -q and --course.")
    if source:
        _move_in(folder, source)
        return
    if course_name and not questions:
        raise click.UsageError("Name the questions to copy from that course, each with -q.")
    if course_name:
        files = copied_files(open_course(course_name), questions)
    elif questions:
        files = copied_files(course_with(questions), questions)
    else:
        files = example_files()
    for name, data in files.items():
        write_file(folder / name, data)
    if not questions:  # Copied questions come with their recordings.
        course = open_course(folder / "course.yaml")
        for fault in recordings(job_for(folder / "reference", course), select(course), True):
            raise RuntimeError(f"The example course is not sound. {fault}")
    say(f"The course is in {folder}. Its README says what to edit.")
    say("To check it, go to that folder and run: grader verify --course .")


def _move_in(folder: Path, source: Path) -> None:
    if folder.resolve().is_relative_to(source.resolve()):
        raise click.UsageError(f"{folder} lies in {source}, which must not change. Choose another.")
    course = course_from(source)
    for name, data in course.files.items():
        write_file(folder / name, data)
    (folder / "reference").mkdir(exist_ok=True)
    say(f"The course is in {folder}.")
    for line in [*course.done, "Next:", *(f"  {step}" for step in course.to_do)]:
        indentation = "  " if line.startswith(" ") else ""
        say(indentation + one_line(line.strip()))
    say("  Go to that folder and run: grader verify --course .")
