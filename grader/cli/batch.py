"""grader batch"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from grader.assignment import open_course
from grader.classroom.batch import Batch, run_batch
from grader.classroom.folder import settings as folder_settings
from grader.classroom.folder.access import Folder, open_folder
from grader.classroom.folder.continuity import check_assignment
from grader.classroom.folder.settings import SHEETS, FolderSettings
from grader.classroom.folder.upgrade import upgrade
from grader.classroom.gradebook import history
from grader.classroom.intake.systems import SYSTEMS
from grader.classroom.running.cluster import cluster
from grader.classroom.running.course_data import pack
from grader.classroom.running.local import check_confinement, run_locally
from grader.classroom.running.tasks import Runner
from grader.classroom.store import REPLACED, Store
from grader.classroom.writing import Report
from grader.cli import options
from grader.cli.output import say
from grader.cli.progress import progress_display
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import find_course
from grader.course.requirements import check_installed
from grader.grading.check import Check
from grader.grading.pool import cores
from grader.reports.failure import quoted
from grader.reports.tables import aligned
from grader.reports.text import count, one_line
from grader.runner.session import Unconfined

TO_REGRADE = 3
HELD = 4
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
@click.option("--seed", type=int, help="For generated inputs. By default, a private one is drawn.")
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
@click.option("--no-tls", is_flag=True, help="Use the cluster even if it is not encrypted.")
@click.option(
    "--require-confinement/--unconfined",
    default=None,
    help="By default, nothing runs unless every protection is available.",
)
@click.option(
    "--forget",
    type=click.Choice([*folder_settings.FLAGS, "questions", "submissions"], case_sensitive=False),
    multiple=True,
    help="Do without this flag, or the submissions, of earlier runs. May be repeated.",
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
    no_tls: bool,
    require_confinement: bool | None,
    forget: tuple[str, ...],
    marks: tuple[Path, ...],
    times: tuple[Path, ...],
    before_deadline: bool,
    dry_run: bool,
    sources: Path | None,
) -> None:
    """Grade a class. INPUT is a folder of submissions, or a learning system's download.

    Run it again to grade only what is missing or changed. With -q, the named questions are graded
    again too. The folder's settings.json remembers INPUT and the other flags, so
    `grader batch DIR` is enough. The exit status is 0 once every submission has a result, 2 if
    the run stopped, 3 if any is left to regrade, and 4 if anyone's score is held.
    """
    if not out:
        out = _grades_folder(download)
        download = None
    given = FolderSettings(
        input=_text(download),
        course=course_name,
        questions=questions,
        seed=seed,
        timeout=timeout,
        require_confinement=require_confinement,
        system=system,
        roster=_text(roster),
        policy=_text(policy_file),
        canvas=_text(canvas),
        moodle=_text(moodle),
        scale=scale,
        marks=tuple(dict.fromkeys(map(str, marks))),
        times=tuple(map(str, times)),
        before_deadline=before_deadline or None,
    )
    if column:  # It is for the sheets that come with it, or else for the folder's own.
        named = [name for name in SHEETS if getattr(given, name)] or SHEETS
        given = replace(given, columns=dict.fromkeys(named, column))
    with open_folder(out, dry_run) as folder:
        batch = _planned(folder, given, forget)._replace(export=sources)
        with _runner(batch, jobs, scheduler, no_tls) as runner, progress_display() as progress:
            report = run_batch(batch, runner, say, progress)
    _say_report(folder.store, report)
    rows = report.students.rows.values()
    if any(row.status == "regrade" for row in rows):
        raise click.exceptions.Exit(TO_REGRADE)
    if any(row.holds for row in rows):
        raise click.exceptions.Exit(HELD)


def _text(path: Path | None) -> str | None:
    if path is None:
        return None
    return str(path)


def _grades_folder(given: Path | None) -> Path:
    folder = given or Path()
    if folder.name == folder_settings.FILE:
        folder = folder.parent
    if not (folder / folder_settings.FILE).is_file():
        if (folder / "grades.csv").is_file() and (folder / "results").is_dir():
            raise click.UsageError(
                f"{folder} has grades, but does not record how they were made. Give the "
                f"submissions as INPUT once more, with your other flags and --out {folder}."
            )
        raise click.UsageError("Missing option '--out'. Name the folder for the grades.")
    return folder


def _planned(folder: Folder, given: FolderSettings, forget: tuple[str, ...]) -> Batch:
    """The run that the flags ask for, with the folder's own settings where they leave gaps."""
    store = folder.store
    upgrade(store, folder_settings.left_out(given, forget))
    stored = folder_settings.read(store)
    earlier = stored or FolderSettings()
    own = folder_settings.completed(store, given, earlier, forget)
    fix = "Give INPUT: a download, or a folder of submissions."
    if not own.input:
        raise click.UsageError(fix)
    if not Path(own.input).exists():
        raise click.UsageError(f"The folder's own INPUT, {own.input}, is no longer there. {fix}")
    name = options.check_course(click.get_current_context(), own.course or "default")
    course = open_course(name)
    check_installed(course)
    if stored and "course" not in forget:
        check_assignment(store, course, _is_elsewhere(course, stored.course))
    asked = {course.question(question).id for question in given.questions}
    if "questions" in forget or (not asked and _repeats_all(given, own)):
        own = replace(own, questions=())
    else:
        own = replace(own, questions=_questions(course, stored, asked))
    if stored and (words := folder_settings.words_added(given, own)):
        flags = " ".join(quoted(one_line(word)) for word in words)
        say(f"Using the folder's own settings: {flags}\nTo do without one, use --forget.")
    return Batch(folder, course, replace(own, course=name), earlier.input, asked, forget)


def _repeats_all(given: FolderSettings, own: FolderSettings) -> bool:
    """Whether the command is the folder's whole command, so that it leaves out -q on purpose."""
    if own.course == "default":
        own = replace(own, course=None)
    return not folder_settings.words_added(given, replace(own, seed=None))


def _is_elsewhere(course: Course[Check], earlier: str | None) -> bool:
    try:
        return not earlier or find_course(earlier).resolve() != course.path
    except CourseError:  # It has moved.
        return True


def _questions(
    course: Course[Check], stored: FolderSettings | None, asked: set[str]
) -> tuple[str, ...]:
    """The questions that the folder is to hold, or none for all. A run never takes one away."""
    if stored and not stored.questions:
        return ()
    wanted = set(asked)
    if stored:
        wanted.update(stored.questions)
    if wanted >= set(course.files):
        return ()
    return tuple(id for id in course.files if id in wanted)


@contextmanager
def _runner(
    batch: Batch, jobs: int | None, scheduler: str | None, no_tls: bool
) -> Iterator[Runner]:
    try:
        if scheduler:
            tell = partial(say, error=True)
            files = pack(batch.course, batch.paperwork)
            with cluster(scheduler, not no_tls, files, tell) as runner:
                yield runner
        else:
            if batch.settings.confines:
                check_confinement(batch.course)
            yield partial(run_locally, batch.course.path, jobs or cores())
    except Unconfined as error:
        raise CourseError(
            f"{str(error).partition('. ')[0]}. A submission could read the solutions and change "
            "your files, so none was run. Grade on Linux 5.13 or later with libseccomp, here or "
            "through --scheduler. In a virtual machine or an account that holds nothing of "
            "value, you can add --unconfined."
        ) from None


def _say_report(store: Store, report: Report) -> None:
    students = report.students
    say(f"Graded {students.graded:,}, and kept {count(students.kept, 'earlier result')}.")
    if students.questions_run and students.questions_run != students.questions:
        say(f"Only these questions had to be run: {', '.join(sorted(students.questions_run))}.")
    say(f"\n{report.summary}\n")
    if report.changes is not None:
        _say_changes(store, report.changes)
    if store.rescued:
        names = one_line(", ".join(store.rescued))
        say(f"Someone had changed these files, so they were moved to {REPLACED}/: {names}")
    if store.read_only:
        say("This was a dry run, so nothing was written.")
    else:
        say(one_line(f"The class page is {store.folder / 'summary.html'}"))
        say(one_line(f"The grades are in {store.folder / 'grades.csv'}"))
    if held := sum(bool(row.holds) for row in students.rows.values()):
        say(f"Held: {count(held, 'student')}. The summary begins with what settles that.")


def _say_changes(store: Store, changes: list[history.Change]) -> None:
    line = history.summed_up(changes)
    if changes and store.read_only:
        cells = [[_cell(value) for value in change] for change in changes]
        say("\n".join([*aligned([history.Change._fields, *cells]), ""]))
    elif changes:
        line += " Each change is in changes.csv."
    say(line)


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return one_line(str(value))
