"""grader batch"""

import sys
import time
from datetime import timedelta
from functools import partial
from pathlib import Path

import click
import msgspec

from grader.assignment import open_course
from grader.classroom.batch import Batch, Runner
from grader.classroom.cluster import run_on_cluster
from grader.classroom.gradebook import Row, enrol, grades_table
from grader.classroom.intake import open_download
from grader.classroom.local import run_locally
from grader.classroom.policy import Policy
from grader.classroom.roster import read_roster
from grader.classroom.sheets import CanvasSheet, MoodleSheet, Sheet
from grader.classroom.staging import some
from grader.classroom.store import Store
from grader.classroom.systems import SYSTEMS
from grader.classroom.tables import to_csv
from grader.classroom.tasks import Settings, grader_digest, pack
from grader.cli import options
from grader.cli.output import say, status_line
from grader.grading.pool import cores
from grader.reports import summary
from grader.reports.html.summary import summary_page
from grader.reports.text import count, one_line

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
SYSTEM = click.Choice(["plain", *sorted(SYSTEMS)], case_sensitive=False)
LOG_SECONDS = 15


@click.command("batch")
@click.argument("download", metavar="INPUT", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=FOLDER, help="For the grades, results and feedback.")
@options.jobs
@options.questions
@options.course
@options.seed
@options.timeout
@click.option("--from", "system", type=SYSTEM, help="Where INPUT is from, if it is misjudged.")
@click.option("--roster", type=FILE, help="The class list, as CSV.")
@click.option("--policy", "policy_file", type=FILE, help="Deadline, extensions and overrides.")
@click.option("--canvas", type=FILE, help="A Canvas gradebook export, to fill in.")
@click.option("--moodle", type=FILE, help="A Moodle grading worksheet, to fill in.")
@click.option("--column", metavar="HEADING", help="The sheet's column for these grades.")
@click.option("--scale/--no-scale", default=True, help="Scale scores to the sheet's maximum.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this dask.distributed cluster.")
@options.require_confinement
def command(
    download: Path,
    out: Path,
    jobs: int | None,
    questions: tuple[str, ...],
    course_name: str,
    seed: int | None,
    timeout: float | None,
    system: str | None,
    roster: Path | None,
    policy_file: Path | None,
    canvas: Path | None,
    moodle: Path | None,
    column: str | None,
    scale: bool,
    scheduler: str | None,
    require_confinement: bool,
) -> None:
    """Grade a class. INPUT is a folder of submissions, or a learning system's download.

    Run it again to grade only what is missing or changed. The exit status is 0 once every
    submission has a result, 2 for bad usage or a bad file, and 3 if any is left to regrade.
    """
    course, store, policy = open_course(course_name), Store(out), Policy(policy_file)
    chosen = tuple(sorted({course.question(name).id for name in questions}))
    seed = course.settings.seed if seed is None else seed
    settings = Settings(chosen, seed, timeout, require_confinement, grader_digest())
    batch = Batch(course, settings, store)
    sheets: list[Sheet] = []
    sheets += [CanvasSheet(canvas, column, course.settings.title, scale)] if canvas else []
    sheets += [MoodleSheet(moodle, column, scale)] if moodle else []
    _keep_inputs(out, [f"{sheet.system}.csv" for sheet in sheets], [roster, canvas, moodle])
    people = read_roster(roster) if roster else []
    runner: Runner = partial(run_locally, course.path, jobs or cores())
    if scheduler:
        runner = partial(run_on_cluster, scheduler, pack(course), partial(say, error=True))
    with open_download(download, system, out) as found:
        warnings = list(found.warnings)
        students = enrol(found, people, policy, warnings)
        kind = "" if found.system == "plain" else f" from {found.system.title()}"
        say(f"Found {count(len(found.handins), 'submission')}{kind}.")
        try:
            rows = batch.run(students, runner, Progress())
        finally:
            status_line("")
    store.write("grades.csv", to_csv(grades_table(rows)))
    for sheet in sheets:
        store.write(f"{sheet.system}.csv", sheet.fill(rows, found.system, warnings))
    for name in sorted({"canvas", "moodle"} - {sheet.system for sheet in sheets}):
        if (out / f"{name}.csv").exists():
            warnings.append(
                f"{name}.csv is from an earlier run. Give --{name} again to refresh it."
            )
    if others := store.sweep(batch.rows):
        warnings.append(f"Results and feedback of an earlier run, with no row now: {some(others)}.")
    _report(batch, rows, warnings)
    raise click.exceptions.Exit(3 if any(row.status == "regrade" for row in rows) else 0)


def _keep_inputs(out: Path, sheets: list[str], inputs: list[Path | None]) -> None:
    written = {(out / name).resolve() for name in ("grades.csv", *sheets)}
    for path in filter(None, inputs):
        if path.resolve() in written:
            raise click.UsageError(f"{path} would be overwritten. Move it out of {out}.")


def _report(batch: Batch, rows: list[Row], warnings: list[str]) -> None:
    record, store = batch.tally.summary(), batch.store
    odd = [row for row in rows if row.needs_a_look]
    lines = [f"{row.student.handin.id} ({row.status}): {row.note}" for row in odd] + warnings
    text = summary.render(record)
    if lines:
        text += "\n\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in lines)
    store.write("summary.json", msgspec.json.encode(record) + b"\n")
    store.write("summary.txt", text.encode() + b"\n")
    store.write("summary.html", summary_page(record, lines))
    say(f"Graded {batch.graded:,}, and kept {count(batch.kept, 'earlier result')}.\n\n{text}\n")
    say(one_line(f"The grades are in {store.folder / 'grades.csv'}"))


class Progress:
    """One line that changes on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._started = self._next_log = 0.0

    def __call__(self, done: int, total: int) -> None:
        now, text = time.monotonic(), f"Grading: {done:,} of {total:,} done"
        if done:
            left = timedelta(seconds=round((now - self._started) * (total - done) / done))
            text += f", about {left} left"
        else:
            self._started = now
        status_line(text)
        if not sys.stderr.isatty() and now >= self._next_log:
            self._next_log = now + LOG_SECONDS * bool(done)
            say(text, error=True)
