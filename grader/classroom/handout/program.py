"""The running grader's own files and dependencies, from a checkout or from a wheel."""

import re
from importlib import metadata
from pathlib import Path

from grader.classroom.handout import Files
from grader.course.packaged import PACKAGE

DISTRIBUTION = "search-grader"
ARCHIVES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar")
LEFTOVERS = ("~", ".bak", ".orig", ".pyc", ".rej", ".swp")


def folder_files(folder: Path) -> Files:
    """Without caches, dotfiles and what editors leave behind."""
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not name.name.endswith(LEFTOVERS)
        and not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def grader_files() -> Files:
    """Without the courses that a wheel carries."""
    files = folder_files(PACKAGE)
    return {f"grader/{name}": files[name] for name in files if not name.startswith("packaged/")}


def requirements(distribution: str = DISTRIBUTION) -> list[str]:
    listed = metadata.requires(distribution) or []
    return [line for line in listed if not re.search(r";.*\bextra\s*==", line)]


def template(path: Path, **values: object) -> bytes:
    """With each @@name@@ filled in, and the line ends that a shell needs."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda match: str(values[match[1]]), text).encode()
