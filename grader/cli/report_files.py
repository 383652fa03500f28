"""The files that --json, --junit and --html ask for."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.cli.output import write_file
from grader.record import Result
from grader.reports.json_file import to_json


class ReportFiles(NamedTuple):
    json: Path | None
    junit: Path | None
    html: Path | None

    def write(self, result: Result, rerun: str, notes: Sequence[str] = ()) -> None:
        """The libraries for XML and for pages are slow to import, so they wait until needed."""
        if self.json:
            write_file(self.json, to_json(result))
        if self.junit:
            from grader.reports.junit import to_junit

            write_file(self.junit, to_junit(result, rerun))
        if self.html:
            from grader.reports.html.report import to_html

            write_file(self.html, to_html(result, rerun, notes=notes))
