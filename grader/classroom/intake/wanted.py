"""The files that a course asks for, and how to tell a student's work on them."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.archives import Entry
from grader.course.errors import CourseError
from grader.course.expected import expected
from grader.course.given import Given, given_by
from grader.course.load import Course
from grader.course.notebooks import notebooks_in, read_script
from grader.course.offers import Interface
from grader.course.packaged import ROOT
from grader.grading.check import Check
from grader.publish.stubs import stub_sources

COPY = re.compile(r"(?:[-_ ]+copy)?(?:[-_ ]+\d+| ?\(\d+\))?\.py$")
"""The end of `name.py`, and of a `name-1.py`, `name (1).py` or `name copy.py`."""
DOCUMENTS = frozenset({".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".mp4", ".mov"})
DEFINITION = re.compile(rb"(?:def|class) +(\w+)")


class Wanted(NamedTuple):
    """What a course looks for in a submission."""

    names: dict[str, str]
    """Each file's name, by its stem in lower case. The first question's file comes first."""
    stubs: set[bytes]
    """Those in the course's folders, without white space."""
    functions: frozenset[str] = frozenset()
    functions_by_file: Mapping[str, set[str]] = {}
    documents: frozenset[str] = frozenset()
    """The suffixes of the files that are for a marker, and of no use to the code."""
    made_stubs: Callable[[], set[bytes]] = set
    """Those that a hand-out cuts down, or makes from the solutions. Finding them takes time."""
    interfaces: tuple[Interface, ...] = ()
    """The starter projects that the topics know, whether or not the course accepts them."""
    given: Callable[[], Given] = Given
    """The files that the course itself gives. Finding them takes time too."""

    @classmethod
    def of(cls, course: Course[Check], interface: str | None = None) -> "Wanted":
        asked = expected(course)
        files = list(asked)
        accepted = course.topics.interfaces.get(interface or course.settings.interface)
        if accepted:
            files = [accepted.main, accepted.marker, *files]
        roots = (course.path.parent, course.path.parent.parent, ROOT)
        stubs = [path for root in roots for path in (root / "student").glob("[!_]*.py")]
        notebooks = [path for root in roots for path in notebooks_in(root / "student").values()]
        code = [path.read_bytes() for path in stubs] + [read_script(n).encode() for n in notebooks]
        return cls(
            {name.removesuffix(".py").lower(): name for name in files},
            set(map(_squeezed, code)),
            frozenset().union(*asked.values()),
            asked,
            DOCUMENTS & {Path(name.lower()).suffix for q in course.questions for name in q.files},
            cache(partial(_made_stubs, course)),
            tuple(course.topics.interfaces.values()),
            cache(partial(given_by, course)),
        )

    @property
    def main(self) -> str:
        return next(iter(self.names.values()), "Python file")

    @property
    def markers(self) -> list[str]:
        """The files that show a folder to be a starter project."""
        return [interface.marker for interface in self.interfaces]

    def is_project(self, names: Collection[str]) -> bool:
        """Whether a folder with files of these names is a starter project."""
        return any(interface.is_project(names) for interface in self.interfaces)

    def is_given(self, name: str, beside: Collection[str]) -> bool:
        """Whether it is a project's marker. Its given part is unknown, so it shows no work."""
        return any(name == one.marker and one.main in beside for one in self.interfaces)

    def given_files(self, files: Mapping[str, bytes]) -> set[str]:
        """Name those that are the course's, or the library of a starter project."""
        names = {name for name in files if self.given().replaces(name)}
        for interface in self.interfaces:
            names.update(interface.given_files(files))
        return names

    def name_of(self, entry: Entry) -> str | None:
        """The wanted file that this entry stands for, if it is a file."""
        if not entry.open:
            return None
        return self.file_for(entry.name)

    def file_for(self, name: str) -> str | None:
        """The wanted file that a file of this name is, or is a copy or a notebook of."""
        name = re.sub(r"\.ipynb$", ".py", name.lower())
        if not name.endswith(".py"):
            return None
        # A course may ask for a part_1.py or a part-1.py, which is then no copy of part.py.
        exact = name.removesuffix(".py")
        bare = re.sub(r"(?:[-_ ]+copy)?(?: ?\(\d+\)|[- ]+\d+)?\.py$", "", name)
        return self.names.get(exact) or self.names.get(bare) or self.names.get(COPY.sub("", name))

    def defined_in(self, code: bytes) -> set[str]:
        """The course's functions that it defines, in snake_case or in camelCase."""
        found = {plain(name.decode()) for name in DEFINITION.findall(code)}
        # A name of several words is still recognised with an ending such as _v2.
        return {
            function
            for function in self.functions
            if plain(function) in found
            or (_is_compound(function) and any(n.startswith(plain(function)) for n in found))
        }

    def is_stub(self, code: bytes) -> bool:
        """Whether it is a file of the hand-out in which nothing has been written."""
        if _squeezed(code) in self.stubs:
            return True
        if any(interface.is_blank(code) for interface in self.interfaces):
            return True
        # A stub from before the instructor's last edit: no function in it gives anything back.
        bare = _without_text(code)
        if b"raise NotImplementedError" not in bare:
            return False
        return (
            not re.search(rb"return|yield|print\(|\.write|\n\w+ =", bare)
            or _squeezed(bare) in self.made_stubs()
        )


def _made_stubs(course: Course[Check]) -> set[bytes]:
    with suppress(CourseError):  # Grading reports a fault in the solutions.
        return {_squeezed(_without_text(code)) for code in stub_sources(course).values()}
    return set()


def _without_text(code: bytes) -> bytes:
    """Without docstrings and comments. A hand-out adds sentences to a stub's docstrings."""
    return re.sub(rb"#.*", b"", b"".join(code.split(b'"""')[::2]))


def plain(name: str) -> str:
    """The same for snake_case and camelCase."""
    return name.replace("_", "").lower()


def _is_compound(name: str) -> bool:
    return plain(name[1:]) != name[1:]


def _squeezed(code: bytes) -> bytes:
    return code.removeprefix(b"\xef\xbb\xbf").translate(None, b" \t\r\n")
