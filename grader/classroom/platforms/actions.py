"""Report to GitHub Actions."""

import os
from pathlib import Path

from grader.classroom.platforms.places import Places
from grader.record import CaseResult, Result
from grader.reports import github


def annotations(result: Result, folder: Path, command: str) -> list[str]:
    places, folder = Places(folder), folder.resolve()
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()

    def place(case: CaseResult) -> tuple[str, int] | None:
        found = places.of(case)
        if not found or not folder.is_relative_to(workspace):
            return None
        return (folder.relative_to(workspace) / found[0]).as_posix(), found[1]

    return github.annotations(result, place, command)


def add_summary(path: Path, result: Result, command: str) -> None:
    with path.open("ab") as file:
        file.write(github.summary(result, command, github.SUMMARY_BYTES - file.tell()).encode())
