"""grader import-NAME, for each other interface that a topic offers."""

import shutil
import tempfile
from pathlib import Path

import click

from grader.assignment import job_for, open_course
from grader.cli.output import say, write_file
from grader.course.errors import CourseError
from grader.course.offers import Imported, Interface
from grader.course.packaged import ROOT
from grader.grading.recording import recordings
from grader.grading.selection import select
from grader.reports.case_file import to_yaml
from grader.reports.failure import quoted
from grader.reports.text import around, count, harmless, one_line


def command_for(interface: Interface) -> click.Command:
    @click.command(
        f"import-{interface.name}", help=f"Turn {interface.title}'s test files into a course."
    )
    @click.argument(
        "folder",
        metavar="TEST_CASES_DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
    )
    @click.option(
        "--out",
        required=True,
        type=click.Path(file_okay=False, path_type=Path),
        help="A new folder.",
    )
    def command(folder: Path, out: Path) -> None:
        if out.exists() and any(out.iterdir()):
            raise click.UsageError(
                f"{out} is not empty. Name a new folder, so that nothing is lost."
            )
        _save(interface.import_course(folder), out)

    return command


def _save(found: Imported, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch).resolve()
        _write(found, draft)
        warnings = _check(found, draft)
        try:
            shutil.copytree(draft, out, dirs_exist_ok=True)
        except OSError as error:
            raise click.UsageError(f"{out} cannot be written: {error}") from None
    for reason, places in found.notices.items():
        say(one_line(f"{reason} ({around(places, room=3)})."))
    for warning in warnings:
        say(one_line(warning))
    questions = count(len(found.course["questions"]), "question")
    say(f"Imported {count(len(found.cases), 'test')} as {questions}.")
    say(f"Grade with: grader grade SUBMISSION --course {quoted(str(out))}")


def _write(found: Imported, folder: Path) -> None:
    notes = "\n".join(f"{reason}: {', '.join(places)}" for reason, places in found.notices.items())
    write_file(folder / "course.yaml", (to_yaml(found.course) + _comment(notes)).encode())
    for name, (_, comment, case) in found.cases.items():
        write_file(folder / name, (_comment(comment) + to_yaml(case)).encode())
    for name, text in found.files.items():
        write_file(folder / name, text.encode())


def _comment(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in harmless(text).splitlines())


def _check(found: Imported, draft: Path) -> list[str]:
    """Read the draft as a course, blaming each fault on its source, and record the reference."""
    blamed = "The tests"
    try:
        course = open_course(draft)
        for name, (source, _, _) in found.cases.items():
            blamed = str(source)
            course.case(draft / name)
        blamed = "The tests"
        parts = select(course)
        if not (ROOT / "reference").is_dir():
            return []
        return list(recordings(job_for(ROOT / "reference", course), parts, rewrite=True))
    except CourseError as error:
        reason = str(error).replace(str(draft), "").partition(": ")[2]
        raise CourseError(f"{blamed} cannot be imported. {reason}") from None
