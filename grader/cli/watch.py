"""grader watch"""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from grader import cache
from grader.assignment import job_for, open_course
from grader.cli import options
from grader.cli.grade import NOT_THE_GRADE, rerun_command
from grader.cli.output import say, status_line, write_file
from grader.course.edits import Edits, Stamps
from grader.course.source import Name
from grader.grading.parts import Part, functions_of
from grader.grading.selection import select
from grader.grading.submissions import blank, grade_parts
from grader.record import QuestionResult, Result
from grader.reports.next_step import just_passed, next_step
from grader.reports.text import wrapped

IDLE_MS = 500
"""How often to look for a change of which the system gave no notice."""
SETTLE_MS = 5
"""The pause that ends a save. If an editor is slower, its last write counts as one more save."""
WAITING = "This case has not been graded yet."
BEHIND = (
    "These questions are not graded for your latest save yet: {}. Reload this page in a moment."
)


@click.command("watch")
@options.submission
@options.questions_or_functions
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
    cache.turn_on()
    course = open_course(course_name)
    folder = options.submission_folder(submission, course)
    # Extra credit comes last, so that it never stands in the way of a required question.
    parts = select(course, questions)
    chosen = sorted(
        (p for p in parts if not p.question.manual), key=lambda p: p.question.extra_credit
    )
    ids = [part.question.id for part in chosen]
    by_hand = ", ".join(question.id for question, _ in parts if question.manual)
    if not ids:
        raise click.UsageError(f"There is nothing to watch. Marked by hand: {by_hand}.")
    rerun = rerun_command(submission, course_name, seed, timeout)
    if seed is None:
        seed = course.settings.seed
    empty = blank(course.settings, seed, parts, "skipped", WAITING).for_student()
    page = Page(html, empty, rerun) if html else None

    def grade_one(part: Part) -> QuestionResult:
        job = job_for(folder, course, seed)._replace(timeout=timeout)
        return grade_parts(job, [part]).for_student().questions[0]

    edits = Edits(folder)
    seen: Stamps | None = None
    failed: str | None = None
    with suppress(KeyboardInterrupt):
        for _ in _events(folder):  # They only say when to look.
            stamps = dict(_stamps(folder))
            if stamps == seen:
                continue
            edits.look(stamps)
            queue = sorted(chosen, key=lambda part: part.question.id != failed)
            graded = _until_failure(grade_one, queue, _edited(queue, edits), folder, stamps)
            if not graded:  # A newer save has come in.
                seen = None
                continue
            seen = stamps
            failed = _failed_question(graded)
            if page:
                page.write(graded)
            result = empty.with_questions([graded[id] for id in ids if id in graded])
            _show(result, ids, rerun, by_hand)
            # The page has the whole total, so the rest are graded while the student reads.
            for part in chosen:
                if page and part.question.id not in graded and dict(_stamps(folder)) == stamps:
                    graded[part.question.id] = grade_one(part)
                    page.write(graded)


def _failed_question(graded: dict[str, QuestionResult]) -> str | None:
    """The question to grade first next time. A save may break a required one, so no extra credit."""
    for question in graded.values():
        if not (question.full_marks or question.extra_credit):
            return question.id
    return None


def _show(result: Result, ids: Sequence[str], rerun: str, by_hand: str) -> None:
    click.clear()
    say(next_step(result, ids, rerun))
    if result.exit_status == 0:
        say("\n".join(wrapped(NOT_THE_GRADE)))
    if by_hand:
        say(f"Not checked here, but marked by hand: {by_hand}.")
    say("Watching for saves. Press Ctrl+C to stop.")
    if not sys.stdout.isatty():
        say("")


class Page:
    """Every question is on it, each with the latest result that it has."""

    def __init__(self, path: Path, result: Result, rerun: str) -> None:
        self.path = path
        self.result = result
        self.rerun = rerun

    def write(self, graded: dict[str, QuestionResult]) -> None:
        from grader.reports.html.report import to_html

        before = self.result.questions
        self.result = self.result.with_questions([graded.get(q.id, q) for q in before])
        behind = ", ".join(q.id for q in before if q.id not in graded and not q.manual)
        notes = [BEHIND.format(behind)] if behind else []
        write_file(self.path, to_html(self.result, self.rerun, notes=notes))


def _edited(parts: Sequence[Part], edits: Edits) -> Part | None:
    """The first question that tests an edited function, or else one that uses it as a helper."""
    tests = (edits.touch, edits.reach)
    return next((part for test in tests for part in parts if test(_tested(part))), None)


def _tested(part: Part) -> set[Name]:
    names = (name.partition(".") for item in part.items for name in functions_of(item.case))
    return {(module, name) for module, _, name in names}


def _until_failure(
    grade_one: Callable[[Part], QuestionResult],
    parts: Sequence[Part],
    edited: Part | None,
    folder: Path,
    stamps: Stamps,
) -> dict[str, QuestionResult]:
    """An edit may break any question, so all are graded. A newer save ends that, with no result."""
    graded: dict[str, QuestionResult] = {}
    for part in sorted(parts, key=lambda part: part is not edited):
        status_line(f"Grading {part.question.id}...")
        try:
            question = graded[part.question.id] = grade_one(part)
        finally:
            status_line("")
        if dict(_stamps(folder)) != stamps:
            return {}
        if not question.full_marks:
            break
        if part is edited and len(parts) > 1:
            click.clear()
            say(just_passed(question))
    return graded


def _events(folder: Path) -> Iterator[object]:
    yield None
    try:
        from watchfiles import watch
    except ImportError:  # Its compiled part does not load on every system.
        while True:
            yield None
            time.sleep(IDLE_MS / 1000)
    # Not recursive, as an environment in the folder can use up the system's watches.
    yield from watch(
        folder, step=SETTLE_MS, rust_timeout=IDLE_MS, yield_on_timeout=True, recursive=False
    )


def _stamps(folder: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            folders.clear()
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.endswith((".py", ".ipynb")) and not name.startswith("."):
                with suppress(OSError):  # An editor may be renaming it just now.
                    stat = os.stat(path := os.path.join(parent, name))
                    yield path, (stat.st_mtime_ns, stat.st_size, stat.st_ino)
