"""grader watch"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
import watchfiles

from grader.assignment import grade, open_course
from grader.cli import options
from grader.cli.grade import rerun_command
from grader.cli.output import say, status_line, write_file
from grader.grading.selection import select
from grader.record import QuestionResult, Result
from grader.reports.next_step import next_step

IDLE_MS = 500
"""How often to look for a change of which the system gave no notice."""


@click.command("watch")
@options.submission
@options.questions
@options.course
@options.seed
@options.timeout
@click.option("--html", type=options.OUTPUT_FILE, help="Keep a page of the latest results.")
def command(
    submission: Path | None,
    questions: tuple[str, ...],
    course_name: str,
    seed: int | None,
    timeout: float | None,
    html: Path | None,
) -> None:
    """Grade SUBMISSION, by default ./student, on each save, and show the next step."""
    course = open_course(course_name)
    folder = options.submission_folder(submission, course)
    # Extra credit comes last, so that it never stands in the way of a required question.
    chosen = sorted((q for q, _ in select(course, questions)), key=lambda q: q.extra_credit)
    ids = [question.id for question in chosen if not question.manual]
    by_hand = ", ".join(question.id for question in chosen if question.manual)
    if not ids:
        raise click.UsageError(f"There is nothing to watch. Marked by hand: {by_hand}.")
    grade_some = partial(grade, folder, course, seed=seed, timeout=timeout)
    rerun, failed = rerun_command(submission, course_name, seed, timeout), None
    with suppress(KeyboardInterrupt):
        for _ in _saves(folder):
            result = _until_failure(grade_some, ids, failed).for_student()
            failed = next((q.id for q in result.questions if not q.full_marks), None)
            if any(q.id == failed and q.extra_credit for q in chosen):
                failed = None  # A save may break a required question, so those go first again.
            if html:
                from grader.reports.html.report import to_html

                write_file(html, to_html(result, rerun))
            click.clear()
            say(next_step(result, ids, rerun))
            if by_hand:
                say(f"Not checked here, but marked by hand: {by_hand}.")
            say("Watching for saves. Ctrl+C stops.")
            if not sys.stdout.isatty():
                say("")


def _until_failure(
    grade_some: Callable[..., Result], ids: Sequence[str], first: str | None
) -> Result:
    """Once the last failure is mended, all the rest are graded, since the mend may break them."""
    graded: dict[str, QuestionResult] = {}
    try:
        for id in sorted(ids, key=lambda id: id != first):
            status_line(f"Grading {id}...")
            result = grade_some(questions=[id])
            [graded[id]] = result.questions
            if not graded[id].full_marks:
                break
    finally:
        status_line("")
    return result.with_questions([graded[id] for id in ids if id in graded])


def _saves(folder: Path) -> Iterator[None]:
    """Once at the start, and whenever the files differ. Events only say when to look."""
    seen = None
    # Not recursive, as an environment in the folder can use up the system's watches.
    for _ in watchfiles.watch(folder, rust_timeout=IDLE_MS, yield_on_timeout=True, recursive=False):
        if (now := dict(_stamps(folder))) != seen:
            seen = now
            yield


def _stamps(folder: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            folders.clear()
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.endswith(".py") and not name.startswith("."):
                with suppress(OSError):  # An editor may be renaming it just now.
                    stat = os.stat(path := os.path.join(parent, name))
                    yield path, (stat.st_mtime_ns, stat.st_size, stat.st_ino)
