"""grader run"""

from collections.abc import Sequence
from contextlib import suppress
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

SECONDS, EVIDENCE_MB = 60, 200


class RunCommand(click.Command):
    """The topics of the course add their own options."""

    topics: Topics | None = None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = options.lenient_reading(self, ctx, args).get("course_name")
        with suppress(CourseError):  # The command itself reports that.
            self.topics = open_course(given).topics if isinstance(given, str) else None
        return super().parse_args(ctx, args)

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

    INPUT is a layout's name or file, a YAML graph or case, a case's id, or `queens` for the
    eight queens. SUBMISSION is ./student by default. On `queens` and on a landscape, -a takes
    hill_climbing, stochastic_hill_climbing, restarts, annealing, beam, stochastic_beam or genetic.

    \b
    Examples:
      grader run hedges -a bfs -a astar --animate
      grader run puzzle -H misplaced_tiles -H manhattan_distance
      grader run queens -a hill_climbing --animate
      grader run queens --runs 10 --html queens.html
      grader run queens --schedule fast --schedule "2 * 0.995 ** t"
      grader run annealing/cooling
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
    path, case = Path(name), None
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
    """From the topic whose options were given, or else the first that has a use for the input."""
    demos = topics.demos(given.case.kind if isinstance(given.case, Check) else "")
    flags = {str(o.name): o.opts[-1] for demo in demos for o in demo.options if chosen[str(o.name)]}
    own = [[str(o.name) for o in demo.options if o.name in flags] for demo in demos]
    able = [d for d, names in zip(demos, own, strict=True) if flags.keys() <= {*names, *d.borrows}]
    if not able:
        first, second, *_ = (flags[names[0]] for names in own if names)
        raise click.UsageError(f"{first} and {second} do not go together. Leave one out.")
    named = [demo for demo in able if given.name.lower() in demo.inputs]
    if together := [attempt for demo in named for attempt in demo.attempts(given, chosen)]:
        return named[0], together
    for demo in able:
        if attempts := demo.attempts(given, chosen):
            return demo, attempts
    if flags and not given.case:
        raise CourseError(
            f"{next(iter(flags.values()))} cannot be used on {given.name}. Leave it out."
        )
    raise CourseError(f"{given.name} has no input of its own to run. Choose a case that has one.")


def _tried(attempt: Attempt, session: Session, seconds: float) -> Trial:
    session.begin(seconds, patient=True)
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
