"""grader grade"""

import os
from pathlib import Path

import click

from grader import cache
from grader.assignment import grade, open_course
from grader.cli import options
from grader.cli.output import say, status_line, write_file
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.pool import cores
from grader.grading.selection import select
from grader.record import QuestionResult, Result
from grader.reports import terminal
from grader.reports.failure import quoted
from grader.reports.json_file import to_json
from grader.reports.text import one_line

MAX_JOBS = 4
"""More would cost memory and start-up, and the slowest question sets the pace."""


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
    cache.turn_on()
    course = open_course(course_name)
    folder = options.submission_folder(submission, course)
    if debug:
        _check_debug(course, questions, cases, require_confinement)
    done: list[str] = []

    def progress(question: QuestionResult) -> None:
        done.append(question.id)
        status_line(f"Grading... Questions done: {len(done)}. The last one was {question.id}.")

    status_line("" if debug else "Grading...")
    try:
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
    finally:
        status_line("")
    if not show_hidden:
        result = result.for_student()
    rerun = rerun_command(submission, course_name, seed, timeout)
    report = terminal.render(result, rerun, verbose=verbose or bool(cases))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        report_to_github(report, result, folder, rerun)
    else:
        say(report)
    if json_file:
        write_file(json_file, to_json(result))
    if junit:
        from grader.reports.junit import to_junit

        write_file(junit, to_junit(result, rerun))
    if html:
        from grader.reports.html.report import to_html

        write_file(html, to_html(result, rerun))
    raise click.exceptions.Exit(result.exit_status)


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
    words = ["grader", "grade", *([str(folder)] if folder else [])]
    flags = {
        "--course": None if course == "default" else course,
        "--seed": seed,
        "--timeout": timeout,
    }
    for flag, value in flags.items():
        words += [] if value is None else [flag, str(value)]
    return " ".join(quoted(one_line(word)) for word in words)
