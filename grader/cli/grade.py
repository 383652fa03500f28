"""grader grade"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec import UNSET

from grader import cache
from grader.assignment import grade, open_course
from grader.cli import options
from grader.cli.output import say, status_line
from grader.cli.report_files import ReportFiles
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.pool import cores
from grader.grading.selection import select
from grader.grading.submissions import Progress
from grader.record import QuestionResult, Result
from grader.reports import terminal
from grader.reports.failure import quoted
from grader.reports.text import one_line

MAX_JOBS = 4
"""More would cost memory and start-up, and the slowest question sets the pace."""
NOT_THE_GRADE = (
    "These points are for the inputs of this run only. Hidden cases and other inputs count too "
    "when your work is graded, so your code must be right for every input that the question allows."
)


@click.command("grade", cls=options.ReportingCommand)
@options.submission
@options.questions_or_functions
@click.option(
    "-t",
    "--case",
    "cases",
    multiple=True,
    help="Choose only this case. Give its id, a pattern such as 'QUESTION/*word*', or a case file.",
)
@click.option("--replay", metavar="WORD", help="Run the input from a line of your graded feedback.")
@options.course
@options.seed
@options.timeout
@click.option("--json", "json_file", type=options.OUTPUT_FILE, help="Write the result as JSON.")
@click.option("--junit", type=options.OUTPUT_FILE, help="Write the result as JUnit XML.")
@click.option("--html", type=options.OUTPUT_FILE, help="Write a page that replays each failure.")
@click.option("--debug", is_flag=True, help="Run one -t case in this process, for a debugger.")
@click.option("-v", "--verbose", is_flag=True, help="Show every failure in full.")
@click.option("--show-hidden", is_flag=True, help="For instructors: report hidden cases in full.")
@options.jobs
@options.require_confinement
def command(
    submission: Path | None,
    questions: tuple[str, ...],
    cases: tuple[str, ...],
    replay: str | None,
    course_name: str,
    seed: int | None,
    timeout: float | None,
    json_file: Path | None,
    junit: Path | None,
    html: Path | None,
    debug: bool,
    verbose: bool,
    show_hidden: bool,
    jobs: int | None,
    require_confinement: bool,
) -> None:
    """Grade SUBMISSION, by default ./student.

    The exit status is 0 for full marks, 1 for points lost, 2 for bad usage or a bad course, and
    3 for a fault of the grader.
    """
    rerun = rerun_command(submission, course_name, seed, timeout)
    files = ReportFiles(json_file, junit, html)
    cache.turn_on()
    with _course_faults_reported(files, rerun), _shown_progress(not debug) as progress:
        course = open_course(course_name)
        folder = options.submission_folder(submission, course)
        if replay:
            cases = (_replayed_case(course, replay, alone=not (cases or questions)),)
        if debug:
            _check_debug(course, questions, cases, require_confinement)
        result = grade(
            folder,
            course,
            questions=questions,
            cases=cases,
            seed=seed,
            timeout=timeout,
            require_confinement=require_confinement,
            jobs=jobs or min(cores(), MAX_JOBS),
            progress=progress,
            debug=debug,
        )
    if replay:
        for case in result.cases:
            case.case_file = UNSET
            case.replay = "".join(replay.split())
    if not show_hidden:
        result = result.for_student()
    notes = practice_notes(folder) if result.score else []
    report = terminal.render(result, rerun, verbose=verbose or bool(cases), notes=notes)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        report_to_github(report, result, folder, rerun)
    else:
        say(report)
    files.write(result, rerun, notes)
    raise click.exceptions.Exit(result.exit_status)


def _replayed_case(course: Course[Check], word: str, alone: bool) -> str:
    """The path of a case file with that input. It lasts until the command ends."""
    from grader.replay import as_case_file  # Most runs are spared its libraries.

    if not alone:
        raise click.UsageError("--replay runs one input, so leave out -q and -t.")
    return str(click.get_current_context().with_resource(as_case_file(course, word)))


def practice_notes(folder: Path) -> list[str]:
    """What a student must know about a score of their own run. The solutions need no such note."""
    if folder.resolve().name == "reference":
        return []
    return [NOT_THE_GRADE]


@contextmanager
def _shown_progress(at_once: bool) -> Iterator[Progress]:
    """Gives a function that counts each finished question on the status line."""
    done: list[str] = []

    def progress(question: QuestionResult) -> None:
        done.append(question.id)
        status_line(f"Grading... Questions done: {len(done)}. The last one was {question.id}.")

    if at_once:
        status_line("Grading...")
    try:
        yield progress
    finally:
        status_line("")


@contextmanager
def _course_faults_reported(files: ReportFiles, rerun: str) -> Iterator[None]:
    """A program that reads only the report must learn that the course is at fault."""
    try:
        yield
    except CourseError as error:
        if error.path:
            files.write(Result.of_course_fault(str(error)), rerun)
        raise


def _check_debug(
    course: Course[Check], questions: tuple[str, ...], cases: tuple[str, ...], confined: bool
) -> None:
    if confined:
        raise click.UsageError(
            "--debug runs your code without any protection, so leave out --require-confinement."
        )
    if len(cases) != 1:
        raise click.UsageError("--debug runs one case. Name exactly one, as in -t QUESTION/CASE.")
    items = [item for part in select(course, questions, cases) for item in part.items]
    if len(items) != 1:
        example = next((item.id for item in items if not item.case.hidden), "QUESTION/CASE")
        message = f"--debug runs one case, but this chooses {len(items)}. Give no -q, and a full "
        raise click.UsageError(message + f"id, as in -t {one_line(example)}.")
    if items[0].case.hidden:
        raise click.UsageError("That case is hidden, so you cannot debug it. Choose another case.")


def report_to_github(report: str, result: Result, folder: Path, rerun: str) -> None:
    from grader.classroom.platforms.actions import add_summary, annotations
    from grader.reports.github import inert

    say("\n".join([inert(report), *annotations(result, folder, rerun)]))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            add_summary(Path(path), result, rerun)
        except OSError as error:  # The score stands without it.
            say(f"The job's summary cannot be written: {error.strerror}.", error=True)


def rerun_command(folder: Path | None, course: str, seed: int | None, timeout: float | None) -> str:
    """The start of a command that grades the same work in the same way."""
    words = ["grader", "grade"]
    if folder:
        words.append(str(folder))
    if course != "default":
        words += ["--course", course]
    if seed is not None:
        words += ["--seed", str(seed)]
    if timeout is not None:
        words += ["--timeout", str(timeout)]
    return " ".join(quoted(one_line(word)) for word in words)
