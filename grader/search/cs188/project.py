"""How to recognise CS188's starter project, and what a student has written in it."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.authoring import CourseError, Imported, Interface, decode_source

PACKAGE = "grader.search.cs188"
IN_A_WORKER = ("adapter", "pointer", "problems", "names.game", "names.pacman", "names.util")
LIBRARY = frozenset({"game.py", "layout.py", "pacman.py", "util.py"})
BLANK_MARKS = (b'YOUR CODE HERE ***"', b"util.raiseNotDefined()")
"""An unwritten function ends in these, with only white space between them."""
BLANK = rb"\s*".join(map(re.escape, BLANK_MARKS))
MAX_DEPTH = 3


def _file_of(module: str) -> str:
    return os.path.join(os.path.dirname(__file__), *module.split(".")) + ".py"


class Project(Interface):
    name = "cs188"
    title = "CS188"
    main = "search.py"
    marker = "searchAgents.py"
    replaces = ("search.py", "problems.py", "heuristics.py", "electives.py")
    library = LIBRARY

    def __init__(self) -> None:
        self.workers = {f"{PACKAGE}.{module}": _file_of(module) for module in IN_A_WORKER}

    def locate(self, folder: Path, accepted: bool) -> tuple[Path, str] | None:
        if not (folder / self.main).exists() and not (folder / self.marker).exists():
            folder = self._project_within(folder)
        if not (folder / self.marker).is_file() and not _has_their_names(folder / self.main):
            return None
        if accepted:
            return folder, f"{PACKAGE}.adapter"
        return folder, f"{PACKAGE}.pointer"

    def _project_within(self, folder: Path) -> Path:
        """Find the one project among the subfolders. If there is none, give the folder itself."""
        found = []
        for parent, folders, files in os.walk(folder):
            if self.is_project(files):
                found.append(Path(parent))
            if len(Path(parent).relative_to(folder).parts) >= MAX_DEPTH:
                folders.clear()
            folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        if not found:
            return folder
        if len(found) > 1:
            listed = " and ".join(str(path.relative_to(folder)) for path in sorted(found))
            raise CourseError(
                f"{folder} holds several CS188 projects: {listed}. Name the one to grade."
            )
        return found[0]

    def own_names(self, function: str, names: Mapping[str, str]) -> Collection[str]:
        from grader.search.cs188.adapter import AGENTS, ELECTIVES, FUNCTIONS

        module, _, name = function.partition(".")
        if name in AGENTS:
            return [f"searchAgents.{AGENTS[name]}"]
        if name in ELECTIVES:
            spellings = [names.get(name, name), *ELECTIVES[name]]
            files = ("electives", "search", "searchAgents")
            return [f"{file}.{spelling}" for file in files for spelling in spellings]
        return [f"{module}.{names.get(name) or FUNCTIONS.get(name, name)}"]

    def is_blank(self, code: bytes) -> bool:
        return len(re.findall(BLANK, code)) >= 4

    def given_files(self, files: Mapping[str, bytes]) -> Collection[str]:
        if self.marker in files or b"def tinyMazeSearch" in files.get(self.main, b""):
            return LIBRARY
        return ()

    def import_course(self, folder: Path) -> Imported:
        from grader.search.cs188.importer import import_tests  # Grading is spared this import.

        return import_tests(folder)


def _has_their_names(path: Path) -> bool:
    """Whether a search.py that was handed in alone is written for CS188."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            source = decode_source(file.read(1_000_000))
    except OSError:
        return False
    if "depth_first_search" in source:
        return False
    if "def depthFirstSearch" in source:
        return True
    return ".getStartState(" in source and ".start_state(" not in source
