"""grader run"""

from collections.abc import Sequence
from contextlib import suppress
from inspect import cleandoc
from pathlib import Path

import click
from msgspec.structs import replace

from grader.assignment import job_for, open_course
from grader.cli import options
from grader.cli.animate import animate
from grader.cli.output import say, status_line, terminal_size, write_file
from grader.course.document import Document
from grader.course.errors import CourseError
from grader.course.load import SUFFIXES, Course
from grader.course.packaged import DATA
from grader.course.topics import Topics
from grader.demo import Attempt, Demo, Input, Options, Trial
from grader.grading.check import Check
from grader.grading.selection import select
from grader.reports.trial import render
from grader.runner.session import Session

SECONDS = 60
EVIDENCE_MB = 200


class RunCommand(click.Command):
    """The topics of the course add their own options."""

    topics: Topics | None = None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = options.lenient_reading(self, ctx, args).get("course_name")
        self.topics = None
        if isinstance(given, str):
            with suppress(CourseError):  # The command itself reports that.
                self.topics = open_course(given).topics
        return super().parse_args(ctx, args)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        for demo in (self.topics or Topics()).demos():
            if demo.help:
                formatter.write_paragraph()
                with formatter.indentation():
                    formatter.write_text(cleandoc(demo.help))

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        demos = (self.topics or Topics()).demos()
        own = [option for demo in demos for option in (*demo.options, *demo.limits)]
        parameters = [*own, *super().get_params(ctx)]
        names = [name for one in parameters for name in {*one.opts, str(one.name)}]
        if twice := [name for name in sorted(names) if names.count(name) > 1]:
            message = f"A plug-in's demo has the option {twice[0]}, which `grader run` has already."
            raise CourseError(f"{message} Give it another name.")
        return parameters


@click.command("run", cls=RunCommand)
@click.argument("name", metavar="INPUT")
@options.submission
@click.option("--seed", type=int, default=1, help="For whatever is left to chance.")
@click.option("--animate", "animated", is_flag=True, help="Play it in the terminal.")
@click.option("--html", type=options.OUTPUT_FILE, help="Write the replay as a page.")
@options.timeout
@options.course
def command(
    name: str,
    submission: Path | None,
    seed: int,
    animated: bool,
    html: Path | None,
    timeout: float | None,
    course_name: str,
    **chosen: object,
) -> None:
    """Watch your code work on one input, outside grading.

    INPUT is a case's id, a case's file, or one of the inputs below. SUBMISSION is ./student by
    default.
    """
    course = open_course(course_name)
    layouts = (DATA / "layouts", *(home.layouts for home in reversed(course.homes())))
    given = Input(name, _case(name, course), layouts, seed)
    demo, attempts = _attempts(course.topics, given, chosen)
    job = job_for(options.submission_folder(submission, course), course)
    limits = replace(job.settings.limits, evidence_mb=EVIDENCE_MB)
    with job._replace(settings=replace(job.settings, limits=limits)).session() as session:
        trials = [_tried(attempt, session, timeout or SECONDS) for attempt in attempts]
    if animated:
        animate(trials, demo)
    compared = demo.figures(trials)
    picture = demo.picture(trials, terminal_size(100, 40)[0])
    say(render(trials, picture, compared))
    if html:
        from grader.reports.html.trials import trials_page

        write_file(html, trials_page(Path(name).name, trials, compared))
    raise click.exceptions.Exit(int(any(outcome.status != "passed" for _, outcome in trials)))


def _case(name: str, course: Course[Check]) -> Check | None:
    """Find the case that INPUT stands for, if it stands for one."""
    path = Path(name)
    case = None
    if path.is_file() and path.suffix.lower() in SUFFIXES:
        data = Document(path).data
        if isinstance(data, dict) and "kind" in map(str.lower, data):
            case = course.case(path)
    elif "/" in name and not path.suffix and name.partition("/")[0] in course.files:
        case = select(course, cases=[name])[0].items[0].case
    if case and case.hidden:
        raise CourseError(f"{name} is hidden. Choose a case that is not.")
    return case


def _attempts(topics: Topics, given: Input, chosen: Options) -> tuple[Demo, Sequence[Attempt]]:
    """Ask the topic whose options were given, or else the first that has a use for the input."""
    kind = ""
    if isinstance(given.case, Check):
        kind = given.case.kind
    demos = topics.demos(kind)
    able = _able(demos, chosen)
    named = [demo for demo in able if given.name.lower() in demo.inputs]
    together = [attempt for demo in named for attempt in demo.attempts(given, chosen)]
    if together:
        return named[0], together
    for demo in able:
        if attempts := demo.attempts(given, chosen):
            return demo, attempts
    used = [option for demo in demos for option in _used(demo, chosen)]
    if used and not given.case:
        raise CourseError(f"{used[0].opts[-1]} cannot be used on {given.name}. Leave it out.")
    raise CourseError(f"{given.name} has no input of its own to run. Choose a case that has one.")


def _used(demo: Demo, chosen: Options) -> list[click.Option]:
    """List the demo's own options that were given."""
    return [option for option in demo.options if chosen[str(option.name)]]


def _able(demos: list[Demo], chosen: Options) -> list[Demo]:
    """Keep the demos that read every option that was given."""
    given = {option.name for demo in demos for option in _used(demo, chosen)}
    able = []
    for demo in demos:
        own = {option.name for option in demo.options}
        if given <= own.union(demo.borrows):
            able.append(demo)
    if not able:
        flags = [used[0].opts[-1] for demo in demos if (used := _used(demo, chosen))]
        raise click.UsageError(f"{flags[0]} and {flags[1]} do not go together. Leave one out.")
    return able


def _tried(attempt: Attempt, session: Session, seconds: float) -> Trial:
    session.begin(seconds)
    status_line("Running...")
    try:
        trial = attempt(session)
    finally:
        status_line("")
    trial.outcome.output = session.output()
    if trial.outcome.rule == "missing":
        fix = trial.outcome.message.replace(", as in the stub.", ", or see `grader run --help`.")
        trial.outcome.message = fix
    return trial
