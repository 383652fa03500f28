"""grader package"""

import math
from pathlib import Path

import click

from grader.assignment import open_course
from grader.classroom.policy.keys import percentage
from grader.classroom.policy.zones import place
from grader.cli import options
from grader.cli.handout import check_public, publish, stubs_option
from grader.cli.output import say, write_file
from grader.publish.handout.folder import MANIFEST
from grader.publish.packages import (
    classroom50_files,
    gradescope_files,
    is_package,
    private_seed,
    zipped,
)
from grader.record import maximum

VISIBILITIES = ("after_published", "after_due_date", "hidden", "visible")


def _number(context: click.Context, parameter: click.Parameter, value: float) -> float:
    if math.isnan(value):  # It is inside every range.
        raise click.BadParameter("Give a number.")
    return value


def _percent(context: click.Context, parameter: click.Parameter, text: str) -> float:
    try:
        text = percentage(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    value: float = click.FloatRange(0, 100)(text, parameter, context)
    return _number(context, parameter, value)


def _zone(context: click.Context, parameter: click.Parameter, name: str) -> str:
    if not name:
        return ""
    try:
        return str(place(name))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


seed_option = click.option(
    "--seed",
    type=int,
    default=private_seed,
    help="The seed of the generated inputs. By default, a new private one.",
)


@click.group("package")
def command() -> None:
    """Write what a grading platform needs."""


@command.command()
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The zip to write.")
@options.course
@stubs_option
@seed_option
@click.option(
    "--minutes",
    type=click.FloatRange(0, 40, min_open=True),
    default=10,
    show_default=True,
    callback=_number,
    help="The autograder's timeout, as set on Gradescope.",
)
@click.option(
    "--late-penalty",
    default="0",
    callback=_percent,
    metavar="PERCENT",
    help="Taken off the score for each day begun after the due date.",
)
@click.option(
    "--time-zone",
    default="",
    callback=_zone,
    metavar="PLACE",
    help="Whose clocks count the days late, such as America/New_York.",
)
@click.option(
    "--hidden",
    type=click.Choice(VISIBILITIES),
    default=VISIBILITIES[0],
    show_default=True,
    help="When students see the points of hidden cases.",
)
def gradescope(
    out: Path,
    course_name: str,
    stubs: Path | None,
    seed: int,
    minutes: float,
    late_penalty: float,
    hidden: str,
    time_zone: str,
) -> None:
    """Write the autograder zip. It holds the hidden cases, so keep it from students."""
    course = open_course(course_name)
    if out.is_dir():
        out /= "autograder.zip"
    _check_replaceable(out)
    if any((folder / MANIFEST).is_file() for folder in out.resolve().parents):
        raise click.UsageError(
            f"{out} would lie in a folder that students get, and it holds the hidden cases. "
            "Choose another place."
        )
    files = gradescope_files(course, stubs, seed, minutes, late_penalty, hidden, time_zone)
    write_file(out, zipped(files))
    total = maximum(course.questions)
    say(f"Upload {out} as the autograder, and set the autograder's points to {total}.")
    say(f"To get the same inputs in a later package or a batch, give: --seed {seed}")


@command.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder to write or refresh, or a .zip.",
)
@options.course
@stubs_option
@seed_option
def classroom50(out: Path, course_name: str, stubs: Path | None, seed: int) -> None:
    """Write the bundle. It will be public, so it holds no hidden case."""
    course = open_course(course_name)
    if out.suffix.lower() == ".zip":
        _check_replaceable(out)
        write_file(out, zipped(classroom50_files(course, stubs, seed)))
    else:
        check_public(out, course, stubs)
        publish(out, classroom50_files(course, stubs, seed), course)
    say(f"The bundle is in {out}. Its files go in CLASSROOM/autograders/ASSIGNMENT.")
    say(f"To get the same inputs in a later bundle, give: --seed {seed}")
    say("Students can read that seed, so do not use it for a batch.")


def _check_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not is_package(path):
        raise click.UsageError(
            f"{path} exists, and the grader did not write it as it is. Choose another name, or "
            "move that file away. Nothing was written."
        )
