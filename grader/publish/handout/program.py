"""The running grader's own files and dependencies, from a checkout or from a wheel."""

import re
from importlib import metadata
from pathlib import Path

from grader.course.packaged import PACKAGE
from grader.files import folder_files
from grader.publish.handout import Files
from grader.publish.handout.imports import imported_files

DISTRIBUTION = "search-grader"
ARCHIVES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar")
FOR_STAFF = ("classroom/", "cli/", "publish/", "grading/mutants/", "pytest_plugin.py")
"""Of these, a copy gets only the modules that it imports. The rest of the grader imports none."""
FOR_STUDENTS = ("pytest_plugin", "cli.group", "cli.grade", "cli.run", "cli.watch", "cli.list")


def grader_files(*also: str) -> Files:
    """A copy of the grader with the students' commands, and with these modules of its package.

    It has none of the courses that a wheel carries.
    """
    modules = [f"grader.{name}" for name in (*FOR_STUDENTS, *also)]
    files = {}
    optional = {}
    for name, data in folder_files(PACKAGE).items():
        if name.startswith(FOR_STAFF):
            optional[f"grader/{name}"] = data
        elif not name.startswith("packaged/"):
            files[f"grader/{name}"] = data
    return files | {name: optional[name] for name in sorted(imported_files(optional, modules))}


def requirements(distribution: str = DISTRIBUTION) -> list[str]:
    listed = metadata.requires(distribution) or []
    return [line for line in listed if not re.search(r";.*\bextra\s*==", line)]


def template(path: Path, **values: object) -> bytes:
    """With each @@name@@ filled in, and the line ends that a shell needs."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda match: str(values[match[1]]), text).encode()
