"""Options that several commands share."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from grader.cli.output import clear_file, say
from grader.course.expected import expected
from grader.course.load import Course
from grader.course.packaged import edited_copy, find_course, is_in_course
from grader.course.topics import Topics
from grader.grading.check import Check

DEFAULT = click.core.ParameterSource.DEFAULT
FOR_STAFF = ("verify", "handout", "batch", "similarity", "gradescope", "classroom50")
"""These commands stop if the course is in doubt. The others only warn."""
SOURCES = (".py", ".yaml", ".yml")


def _is_source(name: str) -> bool:
    """Whether its ending is that of a program or of a course's file, which no report may replace."""
    suffixes = [*SOURCES, *(files.suffix for files in Topics().data_files)]
    return Path(name).suffix.lower() in suffixes


class ReportFile(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if _is_source(value):
            self.fail(f"The report would overwrite {value}. Name a new file for it.", param, ctx)
        return super().convert(value, param, ctx)


OUTPUT_FILE = ReportFile(dir_okay=False, path_type=Path)


def lenient_reading(
    command: click.Command, ctx: click.Context, args: list[str]
) -> Mapping[str, object]:
    """The options as they were typed. The real reading stops at the first bad argument."""
    lenient = click.Context(
        command, ctx.parent, resilient_parsing=True, ignore_unknown_options=True
    )
    return command.make_parser(lenient).parse_args(list(args))[0]


class ReportingCommand(click.Command):
    """Clears its reports first, so that a run that stops leaves no earlier one in their place."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = lenient_reading(self, ctx, args)
        if not ctx.resilient_parsing and not set(args) & set(ctx.help_option_names):
            for parameter in self.params:
                name = given.get(parameter.name or "") if parameter.type is OUTPUT_FILE else None
                if isinstance(name, str) and not _is_source(name):
                    clear_file(Path(name))
        return super().parse_args(ctx, args)


def _seconds(
    context: click.Context, parameter: click.Parameter, value: float | None
) -> float | None:
    if value is not None and (math.isnan(value) or not 0 < value <= 86_400):
        raise click.BadParameter("Give a number of seconds above 0, and at most a day.")
    return value


def check_course(context: click.Context, name: str) -> str:
    """After a plain `pip install .`, edits to the checkout's course would be ignored unseen."""
    chosen = name == "default" and context.get_parameter_source("course_name") != DEFAULT
    message = ""
    if not chosen and (file := edited_copy(name)):
        message = (
            f"./{file.as_posix()} or its cases differ from the installed course. To use them, give "
            f"--course {file.as_posix()} or install with `pip install -e .`. "
        )
    elif not chosen and name == "default" and is_in_course():
        # It is not used unasked: it can run code, and this folder may be a student's.
        message = "This folder holds a course. To use it, add `--course .` to the command. "
    if message:
        if context.info_name in FOR_STAFF:
            installed = name if name == "default" else find_course(name)
            raise click.UsageError(f"{message}For the installed one, give --course {installed}.")
        say(f"Warning: {message}The installed one is used.", error=True)
    return name


_course = partial(
    click.option,
    "--course",
    "course_name",
    metavar="NAME_OR_PATH",
    help="A packaged course's name, a course file, or its folder.",
)
course = _course(default="default", callback=lambda context, _, name: check_course(context, name))
optional_course = _course()
"""For a command that finds its own default, and then calls `check_course`."""
questions = click.option(
    "-q", "--question", "questions", multiple=True, help="Only this question. May be repeated."
)
questions_or_functions = click.option(
    "-q",
    "--question",
    "questions",
    multiple=True,
    help="Choose only this question, or only this function. You can give it more than once.",
)
seed = click.option("--seed", type=int, help="Generate other inputs than the course's seed gives.")
timeout = click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    metavar="SECONDS",
    help="Replace each case's limit of CPU time.",
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="How many to grade side by side."
)
require_confinement = click.option(
    "--require-confinement",
    is_flag=True,
    help="Run nothing unless every protection is available.",
)
submission = click.argument("submission", required=False, type=click.Path(path_type=Path))


def submission_folder(given: Path | None, course: Course[Check] | None = None) -> Path:
    """The folder to grade. A whole project stands for its `student`, and a file for its folder."""
    folder = given or Path("student")
    if folder.is_file() and folder.suffix in (".py", ".ipynb"):
        return folder.parent
    if folder.is_dir() and not (folder / "student").is_dir():
        return folder
    course = course or Course(find_course("default"))
    names = list(expected(course))
    plugins = {plugin.path for plugin in course.topics.plugins}

    def holds(place: Path, files: list[str]) -> bool:
        paths = [place.resolve() / name for name in files]
        paths += [path.with_suffix(".ipynb") for path in paths]
        return any(path.is_file() and path not in plugins for path in paths)

    if folder.is_dir():
        return folder if holds(folder, names[:1]) else folder / "student"
    if given is None and holds(Path(), names):
        return Path()
    if given is None and course.reference and course.reference.parent == Path.cwd().resolve():
        raise click.UsageError(
            "There is no folder 'student'. Name the folder to grade. For the course's own "
            "solutions, that is: grader grade reference --course ."
        )
    raise click.UsageError(
        f"There is no folder '{folder}'. Run this beside your `student` folder, or name the "
        f"folder that holds {names[0] if names else 'your code'}: grader grade FOLDER"
    )
