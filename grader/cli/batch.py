"""grader batch"""

from functools import partial
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from grader.assignment import open_course
from grader.classroom import folder_settings
from grader.classroom.batch import Batch, Runner
from grader.classroom.cluster import run_on_cluster
from grader.classroom.folder_settings import SHEETS, FolderSettings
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
from grader.cli.output import say
from grader.cli.progress import progress_display
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.pool import cores
from grader.reports import summary
from grader.reports.failure import quoted
from grader.reports.html.summary import summary_page
from grader.reports.text import count, one_line

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
SYSTEM = click.Choice(["plain", *sorted(SYSTEMS)], case_sensitive=False)


@click.command("batch")
@click.argument("download", metavar="INPUT", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=FOLDER, help="For the grades, results and feedback.")
@options.jobs
@options.questions
@options.optional_course
@options.seed
@options.timeout
@click.option("--from", "system", type=SYSTEM, help="Where INPUT is from, if it is misjudged.")
@click.option("--roster", type=FILE, help="The class list, as CSV or .xlsx.")
@click.option("--policy", "policy_file", type=FILE, help="Deadline, extensions and overrides.")
@click.option("--canvas", type=FILE, help="A Canvas gradebook export, to fill in.")
@click.option("--moodle", type=FILE, help="A Moodle grading worksheet, to fill in.")
@click.option("--column", metavar="HEADING", help="The sheet's column for these grades.")
@click.option("--scale/--no-scale", default=None, help="Scale scores to the sheet's maximum.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this dask.distributed cluster.")
@options.require_confinement
@click.option(
    "--forget",
    type=click.Choice(list(folder_settings.FLAGS), case_sensitive=False),
    multiple=True,
    help="Do without this flag of the folder's earlier runs. May be repeated.",
)
def command(
    download: Path,
    out: Path,
    jobs: int | None,
    questions: tuple[str, ...],
    course_name: str | None,
    seed: int | None,
    timeout: float | None,
    system: str | None,
    roster: Path | None,
    policy_file: Path | None,
    canvas: Path | None,
    moodle: Path | None,
    column: str | None,
    scale: bool | None,
    scheduler: str | None,
    require_confinement: bool,
    forget: tuple[str, ...],
) -> None:
    """Grade a class. INPUT is a folder of submissions, or a learning system's download.

    Run it again to grade only what is missing or changed, or with -q to regrade some questions and
    keep the rest. The folder remembers the other flags. The exit status is 0 once every submission
    has a result, 2 for bad usage or a bad file, and 3 if any is left to regrade.
    """
    store, warnings = Store(out), list[str]()
    given = FolderSettings(
        course=course_name,
        questions=questions,
        seed=seed,
        timeout=timeout,
        require_confinement=require_confinement or None,
        system=system,
        roster=str(roster) if roster else None,
        policy=str(policy_file) if policy_file else None,
        canvas=str(canvas) if canvas else None,
        moodle=str(moodle) if moodle else None,
        scale=scale,
    )
    if column:  # It is for the sheets that come with it, or else for the folder's own.
        named = [name for name in SHEETS if getattr(given, name)] or SHEETS
        given = replace(given, columns=dict.fromkeys(named, column))
    own, words = folder_settings.completed(store, given, forget, warnings)
    if words:
        flags = " ".join(quoted(one_line(word)) for word in words)
        say(f"Using the folder's own settings: {flags}\nTo do without one, use --forget.")
    course = open_course(options.check_course(click.get_current_context(), own.course or "default"))
    asked = {course.question(name).id for name in questions}
    own = replace(own, course=own.course or "default", questions=_held(course, own, asked))
    seed = course.settings.seed if own.seed is None else own.seed
    confined = bool(own.require_confinement)
    settings = Settings(own.questions, seed, own.timeout, confined, grader_digest())
    batch, policy = Batch(course, settings, store, asked), Policy(_path(own.policy))
    sheets = _sheets(own, course.settings.title, warnings)
    inputs = [_path(name) for name in (own.roster, own.canvas, own.moodle)]
    _keep_inputs(out, [f"{sheet.system}.csv" for sheet in sheets], inputs)
    roster = _path(own.roster)
    runner: Runner = partial(run_locally, course.path, jobs or cores())
    if scheduler:
        runner = partial(run_on_cluster, scheduler, pack(course), partial(say, error=True))
    with open_download(download, own.system, out, batch.wanted) as found:
        warnings += found.warnings + policy.warnings
        people = read_roster(roster, found.handins, warnings) if roster else []
        students = enrol(found, people, policy, warnings)
        kind = "" if found.system == "plain" else f" from {found.system.title()}"
        say(f"Found {count(len(found.handins), 'submission')}{kind}.")
        folder_settings.save(store, own)
        with progress_display() as progress:
            rows = batch.run(students, runner, progress)
    warnings += batch.warnings()
    grades = to_csv(grades_table(rows), prose=False)
    _set_aside(store, sheets, grades != store.read("grades.csv"), inputs, warnings)
    store.write("grades.csv", grades)
    for sheet in sheets:
        store.write(f"{sheet.system}.csv", sheet.fill(rows, found.system, warnings))
    if others := store.sweep(batch.rows):
        warnings.append(f"Results and feedback of an earlier run, with no row now: {some(others)}.")
    _report(batch, rows, warnings)
    raise click.exceptions.Exit(3 if any(row.status == "regrade" for row in rows) else 0)


def _path(name: str | None) -> Path | None:
    return Path(name) if name else None


def _held(course: Course[Check], own: FolderSettings, asked: set[str]) -> tuple[str, ...]:
    """The questions that the folder is to hold, or none for all. A run never takes one away."""
    held = asked | set(own.questions)
    if not asked or not own.questions or held >= set(course.files):
        return ()
    return tuple(id for id in course.files if id in held)


def _sheets(own: FolderSettings, title: str, warnings: list[str]) -> list[Sheet]:
    scale = not own.questions if own.scale is None else own.scale
    sheets: list[Sheet] = []
    if own.canvas:
        sheets.append(CanvasSheet(Path(own.canvas), own.columns.get("canvas"), title, scale))
    if own.moodle:
        sheets.append(MoodleSheet(Path(own.moodle), own.columns.get("moodle"), scale))
    if sheets and own.questions:
        how = "are scaled as if it were the whole" if scale else "are not scaled without --scale"
        warnings.append(
            f"Only a part of the course is graded ({some(list(own.questions))}). In the sheet, its "
            f"scores {how}. Run without -q to grade the rest."
        )
    return sheets


def _set_aside(
    store: Store, sheets: list[Sheet], changed: bool, inputs: list[Path | None], warnings: list[str]
) -> None:
    """A sheet that this run cannot fill in must not be uploaded in place of the new grades."""
    for name in sorted(set(SHEETS) - {sheet.system for sheet in sheets}):
        path = store.folder / f"{name}.csv"
        if path.exists() and path.resolve() not in {one.resolve() for one in inputs if one}:
            if changed:
                store.rename(path.name, f"{name}.csv.outdated")
            fate = f", and is now named {name}.csv.outdated" if changed else ""
            warnings.append(
                f"{name}.csv is from an earlier run{fate}. Give --{name} again to refresh it."
            )


def _keep_inputs(out: Path, sheets: list[str], inputs: list[Path | None]) -> None:
    written = {(out / name).resolve() for name in ("grades.csv", *sheets)}
    for path in filter(None, inputs):
        if path.resolve() in written:
            raise click.UsageError(f"{path} would be overwritten. Move it out of {out}.")


def _report(batch: Batch, rows: list[Row], warnings: list[str]) -> None:
    record, store = batch.tally.summary(), batch.store
    odd = [row for row in rows if row.needs_a_look]
    lines = [f"{row.student.handin.id} ({row.status}): {row.full_note}" for row in odd] + warnings
    text = summary.render(record)
    if lines:
        text += "\n\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in lines)
    store.write("summary.json", msgspec.json.encode(record) + b"\n")
    store.write("summary.txt", text.encode() + b"\n")
    store.write("summary.html", summary_page(record, lines))
    say(f"Graded {batch.graded:,}, and kept {count(batch.kept, 'earlier result')}.\n\n{text}\n")
    say(one_line(f"The grades are in {store.folder / 'grades.csv'}"))
