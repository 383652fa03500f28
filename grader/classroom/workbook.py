"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
from datetime import datetime, time
from pathlib import Path
from zipfile import ZipFile

from grader.course.errors import CourseError

MAX_UNPACKED_MB = 20
MAX_CELLS = 2_000_000
"""Counted with the empty cells between the others."""
AS_TEXT = re.compile(r'\s*="([^"]*)"\s*')
"""How exports keep a spreadsheet from dropping an id's leading zeros."""
LITERAL = re.compile(r'"[^"]*"|[\\_].|\[[^]]*]')
"""The parts of a number format that are no placeholders."""


def read_workbook(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its title. A formula gives its saved value."""
    try:
        if sum(e.file_size for e in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_MB * 10**6:
            raise _too_large(path, f"{MAX_UNPACKED_MB} MB unpacked")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and other things we skip.
            return _sheets(path, data)
    except CourseError:
        raise
    except Exception:  # openpyxl has no error class for a damaged file.
        message = "It is damaged, or is not an .xlsx workbook. Save it as CSV UTF-8 or as .xlsx."
        raise CourseError.at(path, None, message) from None


def _sheets(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs state a wrong size.
        typed.reset_dimensions()
        rows: list[list[str]] = []
        for row, texts in zip(sheet.iter_rows(), typed.values, strict=True):
            cells += len(row) or 1
            if cells > MAX_CELLS:
                raise _too_large(path, f"{MAX_CELLS:,} cells")
            line = [_text(c.value, c.number_format, t) for c, t in zip(row, texts, strict=True)]
            while line and not line[-1]:
                line.pop()
            rows.append(line)  # Empty ones too, so that an error can give a row's number.
        width = max(map(len, rows), default=0)
        if width * sum(map(bool, rows)) > MAX_CELLS:
            raise _too_large(path, f"{MAX_CELLS:,} cells")
        for line in filter(None, rows):
            line += [""] * (width - len(line))
        sheets[sheet.title] = rows
    return sheets


def _text(value: object, number_format: str | None, typed: object) -> str:
    """A cell as the user sees it. `typed` is its formula, if it has one."""
    if value is None and isinstance(typed, str) and AS_TEXT.fullmatch(typed):
        return typed  # A program that writes ="4821" may save no value for it.
    if value is None:
        return ""
    # A number under a format must not pass for another: 80% is stored as 0.8, a day as its 00:00.
    shown = LITERAL.sub("", number_format or "").lower()
    if isinstance(value, int | float) and "%" in shown:
        return f"{value * 100:.10g}%"
    if isinstance(value, datetime) and value.time() == time() and "h" not in shown:
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # With the format 00000, the id that the user sees as 00042 is stored as 42.
    if isinstance(value, int) and re.fullmatch("0{2,30}", number_format or ""):
        return str(value).zfill(len(number_format or ""))
    return str(value)


def _too_large(path: Path, limit: str) -> CourseError:
    message = f"The workbook is past the limit of {limit}. Save the one sheet as CSV UTF-8."
    return CourseError.at(path, None, message)
