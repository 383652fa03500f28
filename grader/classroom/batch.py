"""Grade a class: take its work in, grade it, apply the marks and the policy, and write it out."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.classroom.class_files import ClassFiles
from grader.classroom.folder.access import Folder
from grader.classroom.folder.continuity import check_policy_is_own, held_for_lost_work, lost_work
from grader.classroom.folder.settings import FolderSettings
from grader.classroom.gradebook.history import Ledger, held_for_old_time, read_ledger
from grader.classroom.gradebook.marking import Marking
from grader.classroom.gradebook.marks import read_marks
from grader.classroom.gradebook.rows import row_for
from grader.classroom.holds import Hold
from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.download import open_download
from grader.classroom.intake.repositories import Repositories
from grader.classroom.intake.source_export import export_sources
from grader.classroom.intake.wanted import Wanted
from grader.classroom.running.grading import Graded, Grading, Progress
from grader.classroom.running.reuse import Reuse
from grader.classroom.running.tasks import Runner, Settings, grader_digest
from grader.classroom.writing import Intake, Report, Scored, write_class, write_students
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.parts import Part, refuse_faulty_suites
from grader.grading.selection import select
from grader.record import Result
from grader.reports.text import count

TOO_MANY_TO_BE_CHANCE = 5
"""If this many students lack the course's functions, and no one has them, the course is wrong."""


class Batch(NamedTuple):
    """What one run is asked to do."""

    folder: Folder
    course: Course[Check]
    settings: FolderSettings
    """With the folder's own in the place of the flags that were left out."""
    earlier_input: str | None = None
    asked: Collection[str] = ()
    """The questions that were named with -q."""
    forget: Collection[str] = ()
    export: Path | None = None
    """The folder for --export-sources."""

    @property
    def paperwork(self) -> set[Path]:
        """The run's own files and folders, which are no data of the course wherever they lie."""
        paths = [Path(path) for field, path in self.settings.paths() if field != "course"]
        paths.append(self.folder.store.folder)
        if self.export:
            paths.append(self.export)
        return {path.resolve() for path in paths}


def run_batch(
    batch: Batch, runner: Runner, tell: Callable[[str], None], progress: Progress
) -> Report:
    """Students pass through the steps one at a time, so the class is never in memory at once."""
    store = batch.folder.store
    parts = select(batch.course, batch.settings.questions)
    refuse_faulty_suites(parts)
    wanted = Wanted.of(batch.course)
    warnings: list[str] = []
    with _take_in(batch, parts, wanted, warnings, tell) as intake:
        settings = _run_settings(batch)
        reuse = Reuse(batch.course, settings, parts, batch.asked, batch.paperwork)
        grading = Grading(batch.course, settings, parts, reuse, store, wanted)
        batch.folder.begin(batch.settings)
        with closing(grading.results(intake.students, runner, progress)) as results:
            graded = _of_this_course(results, batch.course, warnings)
            scored = (_apply_policy(one, intake.marking) for one in graded)
            students = write_students(store, scored, wanted)
    return write_class(store, batch.course, batch.settings, intake, students, warnings)


@contextmanager
def _take_in(
    batch: Batch,
    parts: list[Part],
    wanted: Wanted,
    warnings: list[str],
    tell: Callable[[str], None],
) -> Iterator[Intake]:
    """Read the download and the staff's files. A fault in one stops the run before it writes."""
    own = batch.settings
    store = batch.folder.store
    download = Path(own.input or "")
    files = ClassFiles(own, batch.course, store, warnings)
    ledger = read_ledger(store)
    earlier = ledger or Ledger()
    if "submissions" in batch.forget:
        earlier.uploads.clear()
        earlier.attempts.clear()
    if own.policy and earlier.deadline not in ("", files.deadline):
        check_policy_is_own(store.folder, own, earlier.deadline)
    with (
        open_download(download, own.system, store.folder, wanted) as found,
        Repositories(download) as repositories,
    ):
        students = files.students(found, repositories)
        for sheet in files.sheets:
            students = sheet.with_holds(students, found.system)
        is_elsewhere = Path(batch.earlier_input or download).resolve() != download.resolve()
        lost = lost_work(earlier.uploads, found, students, is_elsewhere)
        students = [held_for_lost_work(student, lost, earlier.attempts) for student in students]
        students = [held_for_old_time(student, earlier) for student in students]
        paths = [Path(path) for path in own.marks]
        marks = read_marks(paths, batch.course.questions, students, warnings, earlier.marking)
        marking = Marking(store, [part.question for part in parts], marks, earlier.marking)
        source = ""
        if found.system != "plain":
            source = f" from {found.system.title()}"
        tell(f"Found {count(len(found.handins), 'submission')}{source}.")
        if batch.export and not store.read_only:
            warnings += export_sources(found.handins, wanted, batch.export, download)
        yield Intake(found.system, students, files, marking, ledger, lost)


def _run_settings(batch: Batch) -> Settings:
    own = batch.settings
    seed = own.seed
    if seed is None:
        seed = batch.course.settings.seed
    return Settings(seed, own.timeout, own.confines, grader_digest())


def _of_this_course(
    results: Iterable[Graded], course: Course[Check], warnings: list[str]
) -> Iterator[Graded]:
    """The same results. None is passed on until one shows that the work is for this course."""
    results = iter(results)
    kept_back = []
    for one in results:
        kept_back.append(one)
        if one.stamp.fingerprint and _has_the_functions(one.result):
            break
    else:
        kept_back = _without_a_fit(kept_back, course, warnings)
    while kept_back:
        yield kept_back.pop()
    yield from results


def _without_a_fit(
    results: list[Graded], course: Course[Check], warnings: list[str]
) -> list[Graded]:
    """No one's work fits the course. Many such stop the run, and a few are held."""
    hold = Hold(
        "No submission has the files and functions for even half of the course "
        f"'{course.settings.title}'.",
        "If you meant another course, add --course. For a part of it, add -q.",
    )
    misfits = [one.stamp.fingerprint for one in results if one.stamp.fingerprint]
    empty = sum(one.stamp.status == "empty" for one in results)
    if len(misfits) + empty >= TOO_MANY_TO_BE_CHANCE:
        raise CourseError(f"{hold.cause} {hold.fix} No grade was written.")
    if len(set(misfits)) == 1:  # One piece of work may well be unfinished.
        warnings.append(f"{hold.cause} {hold.fix}")
        return results
    held = []
    for one in results:
        if one.stamp.fingerprint:
            one = one._replace(student=one.student.doubting([hold]))
        held.append(one)
    return held


def _has_the_functions(result: Result) -> bool:
    lacking = [q for q in result.questions if any(case.rule == "missing" for case in q.cases)]
    return 2 * len(lacking) <= len(result.questions)


def _apply_policy(graded: Graded, marking: Marking) -> Scored:
    """Add the marks by hand, and work out the final score."""
    student = graded.student
    result = graded.result
    try:
        marked = marking.apply(student, graded.stamp.status, result, graded.stamp.fingerprint)
    except Unusable as fault:  # The code's result stands, but there can be no final score.
        return Scored(row_for(student, "regrade", result, [*graded.notes, str(fault)]), graded)
    row = row_for(student, marked.status, marked.result, [*graded.notes, *marked.notes])
    return Scored(row, graded._replace(result=marked.result))
