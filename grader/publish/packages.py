"""The files that an instructor gives to a platform."""

from pathlib import Path

from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.answers import with_recordings
from grader.publish.handout.course import visible_parts
from grader.publish.handout.plugins import plugin_requirements, refuse_solutions
from grader.publish.handout.program import grader_files, requirements, template
from grader.publish.handout.stubs import stub_files
from grader.publish.zips import zip_of
from grader.reports import gradescope

TEMPLATES = Path(__file__).parent / "templates"
USABLE = 0.9
"""The part of Gradescope's time limit that grading may take."""


def gradescope_files(
    course: Course[Check],
    stubs: Path | None,
    minutes: float,
    late_percent: float,
    visibility: str,
    time_zone: str = "",
) -> Files:
    arguments = f"{USABLE * 60 * minutes:g} {late_percent:g} {visibility} {time_zone}".strip()
    return {
        "setup.sh": template(TEMPLATES / "setup.sh"),
        "run_autograder": template(TEMPLATES / "run_autograder", arguments=arguments),
        "unfinished.json": gradescope.fault("grader"),
        # No solutions: without Landlock, a submission could read what the reference's worker can.
        **with_recordings(course, select(course)),
        **_program(course, stubs),
    }


def classroom50_files(course: Course[Check], stubs: Path | None) -> Files:
    refuse_solutions(course)
    return {
        "autograder.py": template(TEMPLATES / "autograder.txt"),
        **with_recordings(course, visible_parts(course)),
        **_program(course, stubs),
    }


def zipped(files: Files) -> bytes:
    return zip_of(files.items())


def _program(course: Course[Check], stubs: Path | None) -> Files:
    """The stubs are there to tell an untouched copy of them from a student's work."""
    listed = "".join(f"{line}\n" for line in [*requirements(), *plugin_requirements(course)])
    return {"requirements.txt": listed.encode(), **stub_files(course, stubs), **grader_files()}
