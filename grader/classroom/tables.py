"""Read tables as spreadsheets save them, and write tables that hold no formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.workbook import AS_TEXT, read_workbook
from grader.course.document import read_bytes
from grader.course.errors import CourseError
from grader.decoding import decode

TITLE_ROWS = 20
NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
CONTROL_IN_PROSE = re.compile(rf"(?![\t\n]|\r\n){CONTROL.pattern}")

Rows = list[list[str]]
NumberedRows = list[tuple[int, list[str]]]


class Table(NamedTuple):
    path: Path
    header: list[str]
    rows: list[list[str]]
    """Each is as long as the header."""
    separator: str
    guessed: str = ""
    """If the file's encoding had to be guessed, the sentences that say so."""
    numbers: tuple[int, ...] = ()
    """Of the rows, as a spreadsheet shows them."""

    @property
    def warnings(self) -> list[str]:
        """Letters that were misread reach no score, but they show in names and comments."""
        if not self.guessed:
            return []
        return [f"{self.path.name}: {self.guessed}"]

    def columns(self, *headings: str) -> list[int]:
        """In the order of `headings`."""
        have = [heading_key(cell) for cell in self.header]
        return [have.index(key) for key in map(heading_key, headings) if key in have]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def cell(self, n: int, *headings: str) -> str:
        """Of row `n`, under the first of `headings` that the table has."""
        column = self.column(*headings)
        if column is None:
            return ""
        return self.rows[n][column].strip()

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def error(self, message: str) -> CourseError:
        return CourseError.at(self.path, None, f"{message} {self.guessed}".strip())

    def place(self, n: int) -> str:
        return f"{self.path}, row {self.numbers[n]}"

    def error_in(self, n: int, message: str) -> CourseError:
        return CourseError(f"{self.place(n)}: {message} {self.guessed}".strip())

    def only(self, kept: Sequence[int]) -> "Table":
        rows = [self.rows[n] for n in kept]
        return self._replace(rows=rows, numbers=tuple(self.numbers[n] for n in kept))


def heading_key(heading: str) -> str:
    spelled = re.sub(r"(?<=student)\s*#", "number", heading.casefold())
    return re.sub(r"[\W_]", "", spelled)


def parse_number(cell: str) -> float | None:
    """A small number, with a point or a comma before its decimals."""
    text = unicodedata.normalize("NFKC", cell).strip().lstrip("'")
    text = text.replace("\u2212", "-").replace(",", ".")
    if re.fullmatch(r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:[eE][-+]?0*\d)?", text):
        return float(text)
    return None


def read_table(path: Path, headings: Collection[str]) -> Table:
    """The header is the row with the most of `headings`, under the separator that gives most.

    In a workbook, the same choice is made among the sheets.
    """
    data = read_bytes(path)
    known = set(map(heading_key, headings))
    separator = ","
    guessed = ""
    if data.startswith(b"PK\3\4"):
        rows = _best_sheet(path, read_workbook(path, data), known)
    else:
        decoded = decode(data)
        guessed = decoded.warning
        separator, rows = _from_header(path, _split(path, decoded.text), known)
        _check_quotes(path, decoded.text, separator, rows)
    header = [_unwrapped(cell) for cell in rows[0][1]]
    table = _with_rows(Table(path, header, [], separator, guessed), rows[1:])
    _check_headings(table, known)
    return table


def _with_rows(table: Table, rows: NumberedRows) -> Table:
    """Each row is made as long as the header. A repeated header is left out."""
    width = len(table.header)
    kept = {}
    for number, row in rows:
        if any(cell.strip() for cell in row[width:]):
            raise table.error(
                f"The row of '{row[0][:50]}' (row {number}) has more cells than the header. "
                f"Quote cells that hold {table.separator!r}."
            )
        cells = [_unwrapped(cell) for cell in row[:width]] + [""] * (width - len(row))
        if cells != table.header:
            kept[number] = cells
    return table._replace(rows=list(kept.values()), numbers=tuple(kept))


def _check_headings(table: Table, known: set[str]) -> None:
    """A heading that we read must not stand over two columns that differ."""
    keys = [heading_key(cell) for cell in table.header]
    for n, key in enumerate(keys):
        if key not in known:
            continue
        first = keys.index(key)
        if any(row[n].strip() not in ("", row[first].strip()) for row in table.rows):
            raise table.error(
                f"Columns {first + 1} and {n + 1} are both headed '{table.header[n].strip()}'. "
                "Join them, or rename the one that does not count."
            )


def _best_sheet(path: Path, sheets: dict[str, Rows], known: set[str]) -> NumberedRows:
    """The rows of the sheet with the best header, unless another sheet continues it."""
    title, rows = _from_header(path, sheets, known)
    for other, cells in sheets.items():
        if other == title or not any(cell.strip() for row in cells for cell in row):
            continue
        _, others = _from_header(path, {other: cells}, known)
        if len(others) > 1 and _known_in(others[0][1], known) == _known_in(rows[0][1], known):
            message = (
                f"Its sheets '{title}' and '{other}' have the same headings. Put all the rows that "
                "count on one sheet, and hide or delete the other."
            )
            raise CourseError.at(path, None, message)
    return rows


def _known_in(row: list[str], known: set[str]) -> set[str]:
    return set(map(heading_key, row)) & known


def _split(path: Path, text: str) -> dict[str, Rows]:
    """The rows under each separator."""
    if "\0" in text:
        message = "This is neither a CSV file nor an .xlsx workbook. Save it as CSV UTF-8."
        raise CourseError.at(path, None, message)
    readings = {}
    fault = ""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            readings[separator] = list(rows)
        except csv.Error as error:
            fault = f"It cannot be read as CSV ({error}). Save the sheet again as CSV."
    if not readings:
        raise CourseError.at(path, None, fault)
    return readings


def _check_quotes(path: Path, text: str, separator: str, rows: NumberedRows) -> None:
    """A quote that is left open would take the rows below it into its cell."""
    if not any("\n" in cell.strip() for _, row in rows for cell in row):
        return
    lines = io.StringIO(text, newline="")
    n = 1
    try:
        for _ in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            n += 1
    except csv.Error:
        message = 'A cell starts with ", but does not end with one. Add it, or take the first out.'
        raise CourseError(f"{path}, row {n}: {message}") from None


def _from_header(
    path: Path, readings: dict[str, Rows], known: set[str]
) -> tuple[str, NumberedRows]:
    """The key of the reading that has the best header, and its numbered rows from there on."""
    options = []
    for key, reading in readings.items():
        rows = [(n, row) for n, row in enumerate(reading, 1) if any(map(str.strip, row))]
        for n, (_, row) in enumerate(rows[:TITLE_ROWS]):
            hits = sum(heading_key(cell) in known for cell in row)
            options.append(((hits, sum(map(bool, row)), -n), key, rows, n))
    if not options:
        raise CourseError.at(path, None, "It is empty. Save the sheet again as CSV.")
    _, key, rows, n = max(options, key=lambda option: option[0])
    return key, rows[n:]


def _unwrapped(cell: str) -> str:
    match = AS_TEXT.fullmatch(cell)
    if match:
        return match[1]
    return cell


def to_csv(rows: Iterable[Sequence[object]], separator: str = ",", prose: bool = True) -> bytes:
    """Control characters are spelled out, except for the tabs and line breaks of `prose`."""
    text = io.StringIO()
    control = CONTROL
    if prose:
        control = CONTROL_IN_PROSE
    cells = ([_inert(cell, control) for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue().encode(errors="backslashreplace")


def as_written(text: str) -> str:
    """The cell that `to_csv` makes of a line of text."""
    return _inert(text, CONTROL).encode(errors="backslashreplace").decode()


def _inert(cell: object, control: re.Pattern[str]) -> str:
    if cell is None:
        return ""
    text = control.sub(lambda match: ascii(match[0])[1:-1], str(cell))
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    if risky and text != "-" and not NUMBER.fullmatch(text):
        return f"'{text}"
    return text
