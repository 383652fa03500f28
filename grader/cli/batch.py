"""grader batch"""

from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from grader.assignment import open_course
from grader.classroom.batch import Batch, Runner
from grader.classroom.class_files import ClassFiles
from grader.classroom.feedback.class_summary import write_summary
from grader.classroom.feedback.upload import write_feedback_zip
from grader.classroom.folder import settings as folder_settings
from grader.classroom.folder.settings import SHEETS, FolderSettings
from grader.classroom.gradebook import history
from grader.classroom.gradebook.marking import Marking
from grader.classroom.gradebook.marks import read_marks
from grader.classroom.gradebook.rows import Row, grades_table
from grader.classroom.intake.download import open_download
from grader.classroom.intake.repositories import Repositories
from grader.classroom.intake.source_export import export_sources
from grader.classroom.intake.systems import SYSTEMS
from grader.classroom.running.cluster import run_on_cluster
from grader.classroom.running.local import run_locally
from grader.classroom.running.tasks import Settings, grader_digest, pack
from grader.classroom.store import Store
from grader.classroom.tables import to_csv
from grader.cli import options
from grader.cli.output import say
from grader.cli.progress import progress_display
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.pool import cores
from grader.reports.failure import quoted
from grader.reports.tables import aligned
from grader.reports.text import count, one_line

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
SYSTEM = click.Choice(["plain", *sorted(SYSTEMS)], case_sensitive=False)


@click.command("batch")
@click.argument(
    "download", metavar="[INPUT]", required=False, type=click.Path(exists=True, path_type=Path)
)
@click.option("--out", type=FOLDER, help="For the grades, results and feedback.")
@options.jobs
@options.questions
@options.optional_course
@options.seed
@options.timeout
@click.option("--from", "system", type=SYSTEM, help="Where INPUT is from, if it is misjudged.")
@click.option("--roster", type=FILE, help="The class list, as CSV or .xlsx.")
@click.option("--policy", "policy_file", type=FILE, help="Deadline, groups and adjustments.")
@click.option("--canvas", type=FILE, help="A Canvas gradebook export, to fill in.")
@click.option("--moodle", type=FILE, help="A Moodle grading worksheet, to fill in.")
@click.option("--column", metavar="HEADING", help="The sheet's column for these grades.")
@click.option("--scale/--no-scale", default=None, help="Scale scores to the sheet's maximum.")
@click.option("--marks", type=FILE, multiple=True, help="Marks by hand. May be repeated.")
@click.option("--times", type=FILE, multiple=True, help="Hand-in times, as CSV or Canvas's JSON.")
@click.option("--before-deadline", is_flag=True, help="Grade each clone's last commit in time.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this dask.distributed cluster.")
@options.require_confinement
@click.option(
    "--forget",
    type=click.Choice(list(folder_settings.FLAGS), case_sensitive=False),
    multiple=True,
    help="Do without this flag of the folder's earlier runs. May be repeated.",
)
@click.option(
    "--export-sources",
    "sources",
    type=FOLDER,
    help="Also write each student's own code here, for MOSS, JPlag or Dolos.",
)
def command(
    download: Path | None,
    out: Path | None,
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
    marks: tuple[Path, ...],
    times: tuple[Path, ...],
    before_deadline: bool,
    dry_run: bool,
    sources: Path | None,
) -> None:
    """Grade a class. INPUT is a folder of submissions, or a learning system's download.

    Run it again to grade only what is missing or changed, or with -q to regrade some questions and
    keep the rest. The folder's settings.json remembers INPUT and the other flags, so
    `grader batch DIR` is enough. The exit status is 0 once every submission
    has a result, 2 for bad usage or a bad file, and 3 if any is left to regrade.
    """
    if not out:
        download, out = None, _grades_folder(download)
    store, warnings = Store(out, read_only=dry_run), list[str]()
    given = FolderSettings(
        input=str(download) if download else None,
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
        marks=tuple(dict.fromkeys(map(str, marks))),
        times=tuple(map(str, times)),
        before_deadline=before_deadline or None,
    )
    if column:  # It is for the sheets that come with it, or else for the folder's own.
        named = [name for name in SHEETS if getattr(given, name)] or SHEETS
        given = replace(given, columns=dict.fromkeys(named, column))
    own, words = folder_settings.completed(store, given, forget, warnings)
    if not own.input or not Path(own.input).exists():
        gone = f"The folder's own INPUT, {own.input}, is no longer there. " if own.input else ""
        raise click.UsageError(f"{gone}Give INPUT: a download, or a folder of submissions.")
    if words := words if download else [own.input, *words]:
        flags = " ".join(quoted(one_line(word)) for word in words)
        say(f"Using the folder's own settings: {flags}\nTo do without one, use --forget.")
    course = open_course(options.check_course(click.get_current_context(), own.course or "default"))
    asked = {course.question(name).id for name in questions}
    own = replace(own, course=own.course or "default", questions=_held(course, own, asked))
    seed = course.settings.seed if own.seed is None else own.seed
    confined = bool(own.require_confinement)
    settings = Settings(own.questions, seed, own.timeout, confined, grader_digest())
    runner: Runner = partial(run_locally, course.path, jobs or cores())
    if scheduler:
        runner = partial(run_on_cluster, scheduler, pack(course), partial(say, error=True))
    rows = _run(Batch(course, settings, store, asked), own, runner, warnings, sources)
    if any(row.status == "regrade" for row in rows):
        raise click.exceptions.Exit(3)
    if any(row.holds for row in rows):
        raise click.exceptions.Exit(4)


def _grades_folder(given: Path | None) -> Path:
    folder = given or Path()
    folder = folder.parent if folder.name == folder_settings.FILE else folder
    if not (folder / folder_settings.FILE).is_file():
        raise click.UsageError("Missing option '--out'. Name the folder for the grades.")
    return folder


def _held(course: Course[Check], own: FolderSettings, asked: set[str]) -> tuple[str, ...]:
    """The questions that the folder is to hold, or none for all. A run never takes one away."""
    held = asked | set(own.questions)
    if not asked or not own.questions or held >= set(course.files):
        return ()
    return tuple(id for id in course.files if id in held)


def _run(
    batch: Batch, own: FolderSettings, runner: Runner, warnings: list[str], sources: Path | None
) -> list[Row]:
    store, download, marked = batch.store, Path(own.input or ""), [*map(Path, own.marks)]
    files, earlier = ClassFiles(own, batch.course, store, warnings), history.read_ledger(store)
    with (
        open_download(download, own.system, store.folder, batch.wanted) as found,
        Repositories(download) as repositories,
    ):
        students = files.students(found, repositories)
        for sheet in files.sheets:
            students = sheet.with_holds(students, found.system)
        seen = earlier.marking if earlier else {}
        marks = read_marks(marked, batch.course.questions, students, warnings, seen)
        batch.marking = Marking(store, batch.questions, marks, seen)
        kind = "" if found.system == "plain" else f" from {found.system.title()}"
        say(f"Found {count(len(found.handins), 'submission')}{kind}.")
        if sources and not store.read_only:
            warnings += export_sources(found.handins, batch.wanted, sources, download)
        folder_settings.save(store, own)
        with progress_display() as progress:
            rows = batch.run(students, runner, progress)
    warnings += batch.warnings()
    grades = to_csv(grades_table(rows), prose=False)
    changes = history.changes(earlier, batch.standings)
    files.set_aside_old_sheets(grades != store.read("grades.csv"))
    history.write_grades(store, grades, changes)
    for sheet in files.sheets:
        store.write(f"{sheet.system}.csv", sheet.fill(rows, found.system, warnings))
    kinds = batch.course.kinds
    write_feedback_zip(store, rows, found.system, files.sheets, kinds, batch.command, warnings)
    batch.marking.write_list(marked, warnings)
    if others := store.sweep(batch.rows):
        names = ", ".join(others)
        warnings.append(f"Results and feedback of an earlier run, with no row now: {names}.")
    text = write_summary(batch, rows, files.sections(students), warnings)
    # What was marked is remembered for a student who is left out of one run.
    marking = (earlier.marking if earlier else {}) | batch.marking.record
    history.write_ledger(store, batch.standings, marking)
    say(f"Graded {batch.graded:,}, and kept {count(batch.kept, 'earlier result')}.")
    if batch.questions_run and any(
        not (q.manual or q.id in batch.questions_run) for q in batch.questions
    ):
        say(f"Only these questions had to be run: {', '.join(sorted(batch.questions_run))}.")
    say(f"\n{text}\n")
    _say_changes(store, changes if earlier else None)
    return rows


def _say_changes(store: Store, changes: list[history.Change] | None) -> None:
    """There are none to tell of in a folder's first run."""
    if changes and store.read_only:
        cells = [["-" if cell is None else one_line(str(cell)) for cell in row] for row in changes]
        say("\n".join([*aligned([history.Change._fields, *cells]), ""]))
    if changes is not None:
        listed = " Each change is in changes.csv." if changes and not store.read_only else ""
        say(history.summed_up(changes) + listed)
    if store.read_only:
        say("This was a dry run, so nothing was written.")
    else:
        say(one_line(f"The class page is {store.folder / 'summary.html'}"))
        say(one_line(f"The grades are in {store.folder / 'grades.csv'}"))
