"""Report to GitHub Actions."""

import os
from pathlib import Path

from grader.classroom.platforms.source_locations import SourceLocations
from grader.record import CaseResult, Result
from grader.reports import github


def annotations(result: Result, folder: Path, command: str) -> list[str]:
    locations = SourceLocations(folder)
    folder = folder.resolve()
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()

    def location(case: CaseResult) -> tuple[str, int] | None:
        found = locations.of(case)
        # A line of a notebook's cell is no line of its file. The message names the cell.
        in_notebook = any(frame.in_notebook for frame in case.traceback[-1:])
        if not found or in_notebook or not folder.is_relative_to(workspace):
            return None
        return (folder.relative_to(workspace) / found[0]).as_posix(), found[1]

    return github.annotations(result, location, command)


def add_summary(path: Path, result: Result, command: str) -> None:
    with path.open("ab") as file:
        file.write(github.summary(result, command, github.SUMMARY_BYTES - file.tell()).encode())
