"""The files that an instructor gives to a platform."""

import copy
import secrets
import zipfile
from pathlib import Path

from msgspec.structs import replace

from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.parts import refuse_faulty_suites
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.answers import with_recordings
from grader.publish.handout.course import visible_parts
from grader.publish.handout.plugins import refuse_solutions
from grader.publish.handout.program import grader_files, template
from grader.publish.handout.project import libraries
from grader.publish.handout.stubs import starting_files
from grader.publish.zips import zip_of
from grader.reports import gradescope

TEMPLATES = Path(__file__).parent / "templates"
USABLE = 0.9
"""The part of Gradescope's time limit that grading may take."""


def private_seed() -> int:
    """A seed that no one can find by trying each in turn. JSON holds it exactly."""
    return secrets.randbits(52)


def gradescope_files(
    course: Course[Check],
    stubs: Path | None,
    seed: int,
    minutes: float,
    late_percent: float,
    visibility: str,
    time_zone: str = "",
) -> Files:
    """The files of the autograder's zip, with the hidden cases.

    Each package has the stubs, to tell an untouched copy of them from a student's work.
    """
    refuse_faulty_suites(select(course))
    arguments = f"{USABLE * 60 * minutes:g} {late_percent:g} {visibility} {time_zone}".strip()
    return {
        "setup.sh": template(TEMPLATES / "setup.sh"),
        "run_autograder": template(TEMPLATES / "run_autograder", arguments=arguments),
        "unfinished.json": gradescope.fault("grader"),
        # No solutions: without Landlock, a submission could read what the reference's worker can.
        **with_recordings(_with_seed(course, seed), select(course), is_private=True),
        **starting_files(course, select(course), stubs),
        **_program(course, "gradescope"),
    }


def classroom50_files(course: Course[Check], stubs: Path | None, seed: int) -> Files:
    """The files of the bundle, which is public."""
    refuse_solutions(course)
    refuse_faulty_suites(visible_parts(course))
    return {
        "autograder.py": template(TEMPLATES / "autograder.txt"),
        **with_recordings(_with_seed(course, seed), visible_parts(course)),
        **starting_files(course, visible_parts(course), stubs),
        **_program(course, "classroom50"),
    }


def zipped(files: Files) -> bytes:
    return zip_of(files.items())


def is_package(path: Path) -> bool:
    """Whether a file is a zip that `grader package` wrote, and that no one has changed since."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except (OSError, ValueError, zipfile.BadZipFile):
        return False
    names = {entry.filename for entry in entries}
    # We give no dates, and a program that adds or edits an entry gives it one.
    is_undated = all(entry.date_time == zipfile.ZipInfo().date_time for entry in entries)
    return is_undated and {"grader/__init__.py", "test_cases/course.yaml"} <= names


def _with_seed(course: Course[Check], seed: int) -> Course[Check]:
    reseeded = copy.copy(course)
    reseeded.settings = replace(course.settings, seed=seed)
    return reseeded


def _program(course: Course[Check], platform: str) -> Files:
    listed = "".join(f"{line}\n" for line in libraries(course))
    code = grader_files(f"classroom.platforms.{platform}")
    return {"requirements.txt": listed.encode(), **code}
