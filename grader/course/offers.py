"""What a topic can tell the rest of the grader about its subject, besides its kinds of case."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple


class Imported(NamedTuple):
    """A course that was made from the tests of another grader."""

    course: dict[str, Any]
    """The keys of its course file."""
    cases: dict[str, tuple[Path, str, dict[str, Any]]]
    """By each case's path in the course: the file that it came from, a comment, and its keys."""
    files: dict[str, str]
    """The text of each other file, by its path in the course."""
    notices: dict[str, list[str]]
    """Each thing that did not carry over, with the files that had it."""


class Interface:
    """Another form of submission: a starter project with its own files and names.

    A course accepts it with `interface: NAME`.
    """

    name: str
    title: str
    """Its name in a sentence."""
    main: str
    """The file that students mainly write in. Other projects may have a file of that name too."""
    marker: str
    """A second file that they write in, which only this project has."""
    replaces: Collection[str]
    """The files of ours for which such a project can stand in."""
    library: Collection[str] = ()
    """The files that come complete with it. Rules of method do not apply to them."""
    workers: Mapping[str, str]
    """The file of each module that its adapters need in a worker, by the module's name."""

    def locate(self, folder: Path, accepted: bool) -> tuple[Path, str] | None:
        """Find such a project in the folder. Give its folder and the module of its adapter."""
        raise NotImplementedError

    def is_blank(self, code: bytes) -> bool:
        """Whether this is one of the project's files, with nothing written in it yet."""
        raise NotImplementedError

    def given_files(self, files: Mapping[str, bytes]) -> Collection[str]:
        """Name the project's own library files, if this submission was made from the project."""
        raise NotImplementedError

    def own_names(self, function: str, names: Mapping[str, str]) -> Collection[str]:
        """What such a project may call a FILE.NAME of ours. `names` are the course's."""
        return [function]

    def import_course(self, folder: Path) -> Imported:
        """Turn the project's tests into a course, for `grader import-NAME`."""
        raise NotImplementedError

    def is_project(self, names: Collection[str]) -> bool:
        """Whether a folder with files of these names is such a project."""
        return self.main in names and self.marker in names


class DataFiles(NamedTuple):
    """How cases name the files in the course's folder of `layouts`."""

    keys: tuple[str, ...]
    """The keys of a case that hold such a name, or a list of them."""
    suffix: str
    """A name may leave this out."""
    inline_mark: str
    """A value that holds this is the data itself, and not a name."""

    def named_in(
        self, data: Any, folder: Path, inside: bool = False
    ) -> Iterator[tuple[Any, Any, Path]]:
        """Find each file that a case names, with the mapping or list and the key that hold it."""
        items: list[tuple[Any, Any]] = []
        if isinstance(data, dict):
            items = list(data.items())
        elif isinstance(data, list):
            items = list(enumerate(data))
        for key, value in items:
            is_name = inside or str(key).lower() in self.keys
            if not isinstance(value, str):
                yield from self.named_in(value, folder, is_name)
            elif is_name and self.inline_mark not in value:
                for path in (folder / (value.strip() + self.suffix), folder / value.strip()):
                    if path.is_file():
                        yield data, key, path
                        break
