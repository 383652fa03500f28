"""A course's plug-ins as files to put beside its course file, so that they need no install."""

import re
from importlib import metadata
from pathlib import Path, PurePosixPath

from grader.course.document import Document, read_text
from grader.course.errors import CourseError
from grader.course.expected import definitions, expected, own
from grader.course.given import given_by
from grader.course.load import SUFFIXES, Course
from grader.course.plugins import GROUP, Plugin
from grader.files import folder_files
from grader.grading.check import Check
from grader.publish.handout import Files
from grader.publish.handout.imports import imported_files
from grader.publish.handout.program import ARCHIVES, DISTRIBUTION, requirements

REQUIREMENTS = "plugin-requirements.txt"
SOLUTIONS = {"reference", "solution", "solutions"}
NOT_THE_TOPIC = {*SOLUTIONS, "student", "test", "tests", "conftest"}


def local_name(plugin: Plugin) -> str:
    """How a course names the copy."""
    if plugin.attribute == "TOPIC":
        return plugin.module
    return f"{plugin.module}:{plugin.attribute}"


def plugin_files(course: Course[Check]) -> Files:
    files: Files = {}
    for plugin in course.topics.plugins:
        parts = plugin.module.split(".")
        namespaces = []
        if not plugin.local:
            namespaces = parts[: _depth(plugin)]
        # Only a regular package is found beside a course.
        files |= {"/".join([*parts[: n + 1], "__init__.py"]): b"" for n in range(len(namespaces))}
        files |= {"/".join([*namespaces, n]): data for n, data in _kept(plugin, course).items()}
    if needed := plugin_requirements(course):
        files[REQUIREMENTS] = "".join(f"{line}\n" for line in needed).encode()
    return files


def plugin_requirements(course: Course[Check]) -> list[str]:
    """The libraries that installed plug-ins declare, and those listed beside the course file."""
    if not course.topics.plugins:
        return []
    points = metadata.entry_points(group=GROUP)
    installed = [points[plugin.name].dist for plugin in course.topics.plugins if not plugin.local]
    names = [distribution.name for distribution in installed if distribution]
    lines = [line for name in names for line in requirements(name)]
    for path in filter(Path.is_file, (c.path.with_name(REQUIREMENTS) for c in course.homes())):
        for n, line in enumerate(read_text(path).splitlines(), 1):
            if line := re.sub(r"(^|\s)#.*", "", line).strip():
                if not line[0].isalnum():
                    message = "List one library on each line, such as numpy>=2, and no options."
                    raise CourseError.at(path, n, message)
                lines.append(line)
    copied = set(map(_project, (DISTRIBUTION, *names)))
    return [line for line in dict.fromkeys(lines) if _project(line) not in copied]


def refuse_solutions(course: Course[Check]) -> None:
    """A solution that a plug-in imports can be neither left out nor published."""
    for plugin in course.topics.plugins:
        solutions = _solutions(course)
        for name, data in _kept(plugin, course).items():
            if tuple(data.split()) in solutions or SOLUTIONS & _words(name):
                message = (
                    f"The plug-in '{plugin.name}' imports this solution, so students would get it. "
                    "Judge with rules of the plug-in's own instead. Nothing was written."
                )
                raise CourseError.at(plugin.path.parent / name, None, message)


def _depth(plugin: Plugin) -> int:
    """How many namespace packages lie around it."""
    parts = plugin.module.split(".")
    if plugin.path.stem not in parts:
        return 0
    return parts.index(plugin.path.stem)


def _kept(plugin: Plugin, course: Course[Check]) -> Files:
    """Its code and data, without the cases, solutions and tests that may lie in its folder."""
    top = plugin.module.split(".")[_depth(plugin)]
    if plugin.path.is_file():
        return {top + plugin.path.suffix: plugin.path.read_bytes()}
    files = folder_files(plugin.path)
    asked = set().union(*expected(course).values())
    solutions = _solutions(course)
    cases = {file.path.read_bytes() for found in course.files.values() for file in found}

    def is_private(name: str) -> bool:
        path = plugin.path / name
        data = files[name]
        return bool(
            NOT_THE_TOPIC & _words(f"{top}/{name}")
            or path.name.startswith("test_")
            or name.lower().endswith((".reference.json", ".ipynb", *ARCHIVES))
            or path in course.data_files()
            or data in cases
            or tuple(data.split()) in solutions
            or asked & definitions(data)
            or _is_course_data(path)
        )

    # What the rest imports is part of the topic: an oracle may have the name of a stub.
    package = "/".join(plugin.module.split(".")[: _depth(plugin) + 1])
    by_path = {f"{package}/{name}": data for name, data in files.items()}
    public = [f"{package}/{name}" for name in files if not is_private(name)]
    modules = {plugin.module, *course.topics.workers}
    modules |= {kind.__module__ for kind in course.topics.values()}
    code = [path for path in public if path.endswith(".py")]
    kept = {*public, *imported_files(by_path, modules, code)}
    return {top + path.removeprefix(package): by_path[path] for path in sorted(kept)}


def _words(name: str) -> set[str]:
    """The folders and the stem of a file's path, below the plug-in's own folder."""
    return set(PurePosixPath(name).with_suffix("").parts[1:])


def _solutions(course: Course[Check]) -> set[tuple[bytes, ...]]:
    """The words of each file of solutions that students do not get."""
    solved: list[bytes] = []
    public = list(given_by(course).files.values())
    for home in course.homes():
        solved += folder_files(own(home, "reference")).values()
        public += folder_files(own(home, "student")).values()
    return {tuple(data.split()) for data in solved if b"def " in data and data not in public}


def _is_course_data(path: Path) -> bool:
    """Whether it is a case or a course file, be it of another course."""
    if not set(map(str.lower, path.suffixes)) & set(SUFFIXES):
        return False
    try:
        data = Document(path).data
    except CourseError:  # It may be the draft of a hidden case.
        return bool(re.search(rb"(?i)\bkind\s*:", path.read_bytes()))
    return isinstance(data, dict) and bool({"kind", "questions"} & set(map(str.lower, data)))


def _project(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
