"""Read tables as spreadsheets save them, and write tables that hold no formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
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


class Table(NamedTuple):
    path: Path
    header: list[str]
    rows: list[list[str]]
    """Each is as long as the header."""
    separator: str
    doubts: tuple[str, ...] = ()
    """What had to be guessed in reading the file."""
    numbers: tuple[int, ...] = ()
    """Of the rows, as a spreadsheet shows them."""

    @property
    def warnings(self) -> list[str]:
        return [f"{self.path.name}: {doubt}" for doubt in self.doubts]

    def columns(self, *headings: str) -> list[int]:
        """In the order of `headings`."""
        have = [heading_key(cell) for cell in self.header]
        return [have.index(key) for key in map(heading_key, headings) if key in have]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def cell(self, n: int, *headings: str) -> str:
        """Of row `n`, under the first of `headings` that the table has."""
        column = self.column(*headings)
        return "" if column is None else self.rows[n][column].strip()

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def error(self, message: str) -> CourseError:
        return CourseError.at(self.path, None, " ".join((message, *self.doubts)))

    def place(self, n: int) -> str:
        return f"{self.path}, row {self.numbers[n]}"

    def error_in(self, n: int, message: str) -> CourseError:
        return CourseError(" ".join((f"{self.place(n)}: {message}", *self.doubts)))

    def only(self, kept: Sequence[int]) -> "Table":
        rows, numbers = [self.rows[n] for n in kept], tuple(self.numbers[n] for n in kept)
        return self._replace(rows=rows, numbers=numbers)


def heading_key(heading: str) -> str:
    spelled = re.sub(r"(?<=student)\s*#", "number", heading.casefold())
    return re.sub(r"[\W_]", "", spelled)


def parse_number(cell: str) -> float | None:
    """A small number, with a point or a comma before its decimals."""
    text = unicodedata.normalize("NFKC", cell).strip().lstrip("'")
    text = text.replace("\u2212", "-").replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)", text) else None


def read_table(path: Path, headings: Collection[str]) -> Table:
    """The header is the row with the most of `headings`, under the separator that gives most.

    In a workbook, the same choice is made among the sheets.
    """
    data, known = read_bytes(path), set(map(heading_key, headings))
    if data.startswith(b"PK\3\4"):
        sheets = read_workbook(path, data)
        title, rows = _from_header(path, sheets, known)
        separator, doubt = ",", ""
        if len(list(filter(None, sheets.values()))) > 1:
            doubt = f"Only its sheet '{title}' was read. Put all the students on that sheet."
    else:
        decoded = decode(data)
        separator, rows = _from_header(path, _split(path, decoded.text), known)
        doubt = decoded.warning
        _check_quotes(path, decoded.text, separator, rows)
    (_, header), *body = ((n, [*map(_unwrapped, row)]) for n, row in rows)
    padded = {n: (row + [""] * len(header))[: len(header)] for n, row in body}
    kept = {n: row for n, row in padded.items() if row != header}
    table = Table(path, header, [*kept.values()], separator, (doubt,) if doubt else (), (*kept,))
    for n, row in body:
        if any(map(str.strip, row[len(header) :])):
            message = f"The row of '{row[0][:50]}' (row {n}) has more cells than the header. "
            raise table.error(message + f"Quote cells that hold {separator!r}.")
    return table._replace(doubts=(*table.doubts, *_repeated(table, known)))


def _repeated(table: Table, known: set[str]) -> Iterator[str]:
    """A doubt for each known heading that stands over two columns which differ."""
    keys = [heading_key(cell) for cell in table.header]
    for n, key in enumerate(keys):
        first = keys.index(key) if key in known else n
        if first < n and any(row[n].strip() not in ("", row[first].strip()) for row in table.rows):
            yield (
                f"Columns {first + 1} and {n + 1} are both headed '{table.header[n].strip()}', "
                "and only the first was read. Join them, or rename the one that does not count."
            )


def _split(path: Path, text: str) -> dict[str, Rows]:
    """The rows under each separator."""
    if "\0" in text:
        message = "This is neither a CSV file nor an .xlsx workbook. Save it as CSV UTF-8."
        raise CourseError.at(path, None, message)
    readings, fault = {}, ""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            readings[separator] = list(rows)
        except csv.Error as error:
            fault = f"It cannot be read as CSV ({error}). Save the sheet again as CSV."
    if not readings:
        raise CourseError.at(path, None, fault)
    return readings


def _check_quotes(path: Path, text: str, separator: str, rows: list[tuple[int, list[str]]]) -> None:
    """A quote that is left open would take the rows below it into its cell."""
    if not any("\n" in cell.strip() for _, row in rows for cell in row):
        return
    lines, n = io.StringIO(text, newline=""), 1
    try:
        for _ in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            n += 1
    except csv.Error:
        message = 'A cell starts with ", but does not end with one. Add it, or take the first out.'
        raise CourseError(f"{path}, row {n}: {message}") from None


def _from_header(
    path: Path, readings: dict[str, Rows], known: set[str]
) -> tuple[str, list[tuple[int, list[str]]]]:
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
    return match[1] if match else cell


def to_csv(rows: Iterable[Sequence[object]], separator: str = ",", prose: bool = True) -> bytes:
    """Control characters are spelled out, except for the tabs and line breaks of `prose`."""
    text, control = io.StringIO(), CONTROL_IN_PROSE if prose else CONTROL
    cells = ([_inert(cell, control) for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue().encode(errors="backslashreplace")


def as_written(text: str) -> str:
    """The cell that `to_csv` makes of a line of text."""
    return _inert(text, CONTROL).encode(errors="backslashreplace").decode()


def _inert(cell: object, control: re.Pattern[str]) -> str:
    text = control.sub(lambda match: ascii(match[0])[1:-1], "" if cell is None else str(cell))
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and text != "-" and not NUMBER.fullmatch(text) else text
