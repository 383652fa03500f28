"""The libraries that a course needs, which its `requirements` lists."""

import shlex
from collections.abc import Iterable
from functools import cache
from typing import Any

from grader.course.errors import CourseError
from grader.course.load import Course
from grader.runner.libraries import sites


class MissingLibrary(CourseError):
    """A library that the course needs is not installed, so nothing can be graded here."""


def requirements_of(course: Course[Any]) -> list[str]:
    """Those of a course, and of the courses that it takes questions from, as pip reads them."""
    listed = [line.strip() for home in course.homes() for line in home.settings.requirements]
    return list(dict.fromkeys(listed))


def required_by_kinds(course: Course[Any], kinds: Iterable[str]) -> list[str]:
    """The libraries that the topics of these kinds of case need."""
    listed = [line for kind in kinds for line in course.topics.topic_of(kind).requirements]
    return list(dict.fromkeys(listed))


def check_installed(course: Course[Any], kinds: Iterable[str] = ()) -> None:
    """Stop if a library is missing here, as right code that imports it would get no marks."""
    for line in (*requirements_of(course), *required_by_kinds(course, kinds)):
        if fault := _fault_in(line):
            raise MissingLibrary.at(course.path, None, fault)


@cache
def modules_of(*requirements: str) -> tuple[str, ...]:
    """The top-level modules that installing these requirements brings, directly or not."""
    if not requirements:
        return ()
    from importlib import metadata

    from packaging.requirements import InvalidRequirement, Requirement

    modules: set[str] = set()
    seen = set()
    waiting = [(line, "") for line in requirements]
    while waiting:
        line, needed_by_extra = waiting.pop()
        try:
            requirement = Requirement(line)
            distribution = metadata.distribution(requirement.name)
        except (InvalidRequirement, metadata.PackageNotFoundError):
            continue
        if requirement.marker and not requirement.marker.evaluate({"extra": needed_by_extra}):
            continue
        for extra in ("", *requirement.extras):
            if (requirement.name, extra) not in seen:
                seen.add((requirement.name, extra))
                waiting += [(other, extra) for other in distribution.requires or ()]
                modules.update(path.parts[0].partition(".")[0] for path in distribution.files or ())
    return tuple(sorted(filter(str.isidentifier, modules)))


@cache
def _fault_in(line: str) -> str | None:
    # These are slow to import, and most courses need no library.
    from importlib import metadata

    from packaging.requirements import InvalidRequirement, Requirement

    try:
        requirement = Requirement(line)
    except InvalidRequirement:
        return (
            f"`requirements` cannot list '{line}'. Name one library as you would for pip, such "
            "as pandas or numpy>=2. Put quotes round an entry that has a comma."
        )
    if requirement.marker and not requirement.marker.evaluate():
        return None
    fix = f"Nothing was graded. Install it with: python -m pip install {shlex.quote(line)}"
    # A worker imports only from these folders, whatever else this process can see.
    installed = next(iter(metadata.distributions(name=requirement.name, path=sites())), None)
    if installed is None:
        return f"The course needs the library {requirement.name}, which is not installed. {fix}"
    if not requirement.specifier.contains(installed.version, prereleases=True):
        return f"The course needs {line}, but version {installed.version} is installed. {fix}"
    return None
