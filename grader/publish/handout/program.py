"""The running grader's own files and dependencies, from a checkout or from a wheel."""

import re
from importlib import metadata
from pathlib import Path

from grader.course.packaged import PACKAGE
from grader.files import folder_files
from grader.publish.handout import Files

DISTRIBUTION = "search-grader"
ARCHIVES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar")


def grader_files() -> Files:
    """Without the courses that a wheel carries, and the code that calls a library under the GPL."""
    files = folder_files(PACKAGE)
    left_out = ("packaged/", "classroom/similarity/")
    return {f"grader/{name}": files[name] for name in files if not name.startswith(left_out)}


def requirements(distribution: str = DISTRIBUTION) -> list[str]:
    listed = metadata.requires(distribution) or []
    return [line for line in listed if not re.search(r";.*\bextra\s*==", line)]


def template(path: Path, **values: object) -> bytes:
    """With each @@name@@ filled in, and the line ends that a shell needs."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda match: str(values[match[1]]), text).encode()
