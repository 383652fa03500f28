"""grader handout"""

from pathlib import Path

import click

from grader.assignment import open_course
from grader.cli import options
from grader.cli.output import say
from grader.course.expected import own
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.packaged import PACKAGE
from grader.grading.check import Check
from grader.publish.handout import Files
from grader.publish.handout.folder import write_folder
from grader.publish.handout.leftovers import refuse_leftovers
from grader.publish.handout.project import handout_files
from grader.reports.text import count, one_line

stubs_option = click.option(
    "--stubs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The stubs, if not beside the course.",
)


@click.command("handout")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.course
@stubs_option
def command(folder: Path, course_name: str, stubs: Path | None) -> None:
    """Write what students get to DIR, or refresh it there. No edited file is overwritten."""
    course = open_course(course_name)
    check_public(folder, course, stubs)
    publish(folder, handout_files(course, stubs), course)
    say(f"The hand-out is in {folder}. Its README tells students how to start.")


def check_public(folder: Path, course: Course[Check], stubs: Path | None) -> None:
    """Refuse a folder whose publishing would give away answers, or that a later run would copy."""
    place = folder.resolve()
    copied = [path.resolve() for path in _copied_paths(course, stubs)]
    holds_a_source = any(path.is_relative_to(place) for path in (course.path, *copied))
    if holds_a_source or (place / "reference").exists():
        fault = "holds the course, the grader or a `reference`"
    elif any(place.is_relative_to(path) for path in copied):
        fault = "lies inside a folder that is copied"
    else:
        return
    raise click.UsageError(f"{folder} {fault}. Choose a new folder.")


def _copied_paths(course: Course[Check], stubs: Path | None) -> list[Path]:
    paths = [PACKAGE, stubs or own(course, "student")]
    paths += [plugin.path for plugin in course.topics.plugins]
    paths += [home.reference for home in course.homes() if home.reference]
    for other in course.homes()[1:]:
        paths += [other.path, own(other, "student")]
    return paths


def publish(folder: Path, files: Files, course: Course[Check]) -> None:
    """Write or refresh a folder that students will see."""
    given = [f"student/{name}" for name in given_by(course).files]
    try:
        refuse_leftovers(folder, files, course)
        kept, removed = write_folder(folder, files, fixed=given)
    except OSError as error:
        message = f"{folder} cannot be written: {error.strerror}. Choose another place."
        raise click.UsageError(message) from None
    for name in kept:
        say(f"Kept {one_line(name)}, which was edited. To get the course's, delete it and rerun.")
    if removed:
        say(f"Removed {count(len(removed), 'old file')}. A repository's history still has them.")
