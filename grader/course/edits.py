"""Which of a folder's functions and classes were edited between two looks at it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from grader.course import source
from grader.course.document import read_bytes
from grader.course.errors import CourseError
from grader.course.source import Block, Name

Stamps = Mapping[str, tuple[int, ...]]
"""For each Python file, by its path, something that changes when it is saved."""


class Edits:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: Stamps = {}
        self._modules: dict[str, list[Block]] = {}
        self._edited: set[Name] = set()

    def look(self, stamps: Stamps) -> None:
        """Read the files that were saved. A broken or empty one keeps its last contents."""
        self._edited = set()
        for path in map(Path, dict(stamps.items() - self._stamps.items())):
            if path.parent == self._folder:
                with suppress(CourseError, SyntaxError, ValueError, RecursionError, MemoryError):
                    self._update(path.stem, source.parse(read_bytes(path)))
        self._stamps = stamps

    def _update(self, module: str, blocks: list[Block]) -> None:
        if not blocks:
            return
        known = {block.text.strip() for block in self._modules.get(module, blocks)}
        new = [block for block in blocks if block.text.strip() not in known]
        self._edited |= {(module, name) for name in source.names_in(new)}
        self._modules[module] = blocks

    def touch(self, names: Collection[Name]) -> bool:
        """Whether one of these was edited itself."""
        return not self._edited.isdisjoint(names)

    def reach(self, names: Collection[Name]) -> bool:
        """Whether one of these, or anything that it uses, was edited."""
        return bool(self._edited) and self.touch(source.needed(self._modules, names))
