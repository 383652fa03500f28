"""The digest of all that a question's result depends on, apart from the submission.

It is made from whole objects, with their wording taken out. So a new key of a case, a question or
a course counts without any change here.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.digests import Files, digest, short_digest
from grader.classroom.running.course_data import course_data
from grader.classroom.running.tasks import Settings
from grader.course.load import Course
from grader.course.requirements import requirements_of
from grader.course.solutions import solutions_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.publish.handout.answers import solution_files
from grader.publish.handout.course import case_folder, question_files

CAUSES = ("case changed", "points changed", "seed changed", "settings changed", "grader changed")


def fingerprint(
    course: Course[Check], settings: Settings, part: Part, paperwork: Collection[Path] = ()
) -> str:
    """It has one part for each of `CAUSES`, so that a rerun can say why a score changed."""
    question = part.question
    cases = [
        (item.id, _unworded(item.case), [_unworded(other.case) for other in item.related])
        for item in part.items
    ]
    points = [question.points, question.worth, question.extra_credit, question.partial_credit]
    rules = [
        replace(
            question,
            title="",
            aliases=(),
            cases=(),
            points=0,
            scale_to=None,
            extra_credit=False,
            partial_credit=False,
        ),
        replace(course.settings, title="", questions=(), seed=0),
        # Its share of the total time depends on the limits of the others.
        [other.seconds for other in course.questions if not other.manual],
        settings._replace(seed=0, grader=""),
        [_version(line) for line in requirements_of(course)],
    ]
    files = _files(course, part, paperwork)
    parts = [cases, files], points, settings.seed, rules, settings.grader
    return ".".join(map(short_digest, parts))


@cache  # A class has few, and its ledger need not hold a copy for each student.
def causes_of(fingerprint: str) -> Mapping[str, str]:
    """Its parts, each under the cause that a change in it stands for."""
    parts = fingerprint.split(".")
    if len(parts) != len(CAUSES):
        return {}
    return dict(zip(CAUSES, parts, strict=True))


def _unworded(case: Check) -> Check:
    return replace(case, hint="", hint_for=())


def _files(course: Course[Check], part: Part, paperwork: Collection[Path]) -> list[str]:
    """The digests of the solutions, recordings, given files, helpers, data and plug-ins."""
    loaded = {f"{case_folder(course, part)}/{item.path.name}" for item in part.items}
    packed = question_files(course, [part]) | solution_files(course, [part])
    groups: list[Files] = [{name: packed[name] for name in packed.keys() - loaded}]
    groups.append(course_data(course, part, paperwork))
    groups += [_contents(plugin.path) for plugin in course.topics.plugins]
    solutions = solutions_folder(course, part.question.id)
    if solutions and any(item.case.uses_reference() for item in part.items):
        groups.append(_contents(solutions))
    return [digest(files) for files in groups]


def _contents(path: Path) -> Files:
    if path.is_file():
        return {"": path.read_bytes()}
    return folder_files(path)


@cache
def _version(requirement: str) -> str:
    # These are slow to import, and seldom needed.
    from importlib import metadata

    from packaging.requirements import Requirement

    with suppress(metadata.PackageNotFoundError):  # Its marker may leave it out on this system.
        return metadata.version(Requirement(requirement).name)
    return ""
