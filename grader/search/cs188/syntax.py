"""Read a .test, .solution or CONFIG file. Its text is never evaluated."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring import CourseError, read_text

_ENTRY = re.compile(r'(\w+)\s*:\s*(?:(""")|"(.*)")\s*(?:#.*)?')


class Entries:
    """The keys of one file. It notes which were taken, so that none is dropped unseen."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.left: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        lines = enumerate(read_text(path).splitlines(), 1)
        for number, line in lines:
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            if not (entry := _ENTRY.fullmatch(line.strip())):
                raise CourseError.at(
                    path, number, 'Write `key: "value"`, or open a block with """.'
                )
            key, block, value = entry.groups()
            if key in self.left:
                raise CourseError.at(path, number, f"Duplicate key '{key}'. Keep one.")
            if block:
                value = self._block(lines, number)
            self.left[key] = value
            self._lines[key] = number

    def _block(self, lines: Iterator[tuple[int, str]], opened_at: int) -> str:
        """Take the lines up to the closing quotes."""
        rows: list[str] = []
        for _, row in lines:
            if row.strip() == '"""':
                return "\n".join(rows)
            rows.append(row)
        raise CourseError.at(self.path, opened_at, 'This block never ends. Close it with """.')

    def take(self, key: str, default: str | None = None) -> str:
        if key not in self.left and default is None:
            raise self.error(key, f"It has no `{key}`. Add it.")
        return self.left.pop(key, default or "")

    def numbers(self, key: str, default: str | None = None) -> list[float]:
        words = self.take(key, default).split()
        if not words or not all(re.fullmatch(r"\d{1,9}(\.\d*)?", word) for word in words):
            raise self.error(key, f"`{key}` must hold numbers that are not negative.")
        return [float(word) for word in words]

    def error(self, key: str, message: str) -> CourseError:
        return CourseError.at(self.path, self._lines.get(key), message)
