"""Read tables as spreadsheets save them, and write tables that hold no formula."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.document import read_bytes
from grader.course.errors import CourseError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
TITLE_ROWS = 20
NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


class Table(NamedTuple):
    path: Path
    header: list[str]
    rows: list[list[str]]
    """Each is as long as the header."""
    separator: str

    def columns(self, *headings: str) -> list[int]:
        """In the order of `headings`."""
        have = [heading_key(cell) for cell in self.header]
        return [have.index(key) for key in map(heading_key, headings) if key in have]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def error(self, message: str) -> CourseError:
        return CourseError.at(self.path, None, message)


def heading_key(heading: str) -> str:
    spelled = re.sub(r"(?<=student)\s*#", "number", heading.casefold())
    return re.sub(r"[\W_]", "", spelled)


def to_text(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    # Names are too varied to be ranked by how natural they look.
    best = min(fits, key=lambda fit: "utf_8" not in fit.could_be_from_charset, default=None)
    return None if best is None else str(best).removeprefix("\ufeff")


def read_table(path: Path, headings: Collection[str]) -> Table:
    """The header is the row with the most of `headings`, under the separator that gives most."""
    data = read_bytes(path)
    text = None if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")) else to_text(data)
    if text is None or "\0" in text:
        raise CourseError.at(path, None, "This is not a CSV file. Save it as CSV UTF-8.")
    known = set(map(heading_key, headings))
    options, fault = [], "It is empty"
    for separator in ",;\t|":
        try:
            reader = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            rows = [row for row in reader if any(map(str.strip, row))]
        except csv.Error as error:
            fault = f"It cannot be read as CSV ({error})"
            continue
        for n, row in enumerate(rows[:TITLE_ROWS]):
            hits = sum(heading_key(cell) in known for cell in row)
            options.append(((hits, sum(map(bool, row)), -n), separator, rows, n))
    if not options:
        raise CourseError.at(path, None, f"{fault}. Save the sheet again as CSV.")
    _, separator, rows, n = max(options, key=lambda option: option[0])
    header = rows[n]
    body = [row for row in rows[n + 1 :] if row != header]
    for row in body:
        if any(map(str.strip, row[len(header) :])):
            message = f"The row of '{row[0][:50]}' has more cells than the header. "
            raise CourseError.at(path, None, message + f"Quote cells that hold {separator!r}.")
    return Table(
        path, header, [(row + [""] * len(header))[: len(header)] for row in body], separator
    )


def to_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_inert(c) for c in row] for row in rows)
    return text.getvalue().encode(errors="backslashreplace")


def _inert(cell: object) -> str:
    text = "" if cell is None else str(cell)
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and text != "-" and not NUMBER.fullmatch(text) else text
