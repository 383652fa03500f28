"""Read all that is to be compared: the class, past terms and the reference."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from grader.classroom.intake.archives import Unusable, on_disk
from grader.classroom.intake.download import Download, Handin, open_download
from grader.classroom.intake.source_export import code_of, own_code
from grader.classroom.intake.sources import collect
from grader.classroom.intake.staging import python_files, stage
from grader.classroom.intake.wanted import Wanted
from grader.classroom.roster.students import Student
from grader.classroom.similarity.ranking import Origin, Program, fingerprints_of
from grader.classroom.similarity.tokens import blocks_of
from grader.course.errors import CourseError
from grader.course.expected import own
from grader.course.load import Course
from grader.course.solutions import solutions_folder
from grader.decoding import decode_source
from grader.grading.check import Check
from grader.publish.stubs import stub_sources

MAX_PROGRAMS = 3_000
MAX_CODE_KB = 500


class Reader:
    """Turns submissions into programs, without the code that students were given."""

    def __init__(
        self, course: Course[Check], starters: Sequence[Path], warnings: list[str]
    ) -> None:
        self.course = course
        self.wanted = Wanted.of(course)
        self.warnings = warnings
        self._count = 0
        stubs = own(course, "student")
        given = [self._starter(path.resolve()) for path in starters]
        with suppress(CourseError):  # A course may have neither stubs nor solutions.
            given.append(python_files(stub_sources(course)))
        if stubs.is_dir():
            given.append(self._code_in(stubs.resolve()))
        self._given = fingerprints_of(block for code in given for block in blocks_of(_text(code)))

    def students(self, download: Download, enrolled: Sequence[Student]) -> list[Program]:
        """`enrolled` has their groups, and their names in the roster."""
        names = {student.handin.id: student.name for student in enrolled}
        groups = {student.handin.id: student.group for student in enrolled}
        return [
            one._replace(name=names.get(one.id) or one.name, group=groups.get(one.id, ()))
            for one in self._programs(download.handins, "student", "")
        ]

    def past(self, path: Path, out: Path) -> list[Program]:
        """A download of a past term, or else one solution."""
        top = on_disk(path.resolve())
        label = f"past/{top.name}"
        if self.wanted.main in {entry.name for entry in top.listing()}:
            return list(self._programs([Handin(label, [top])], "past", ""))
        with open_download(path, None, out, self.wanted) as download:
            return list(self._programs(download.handins, "past", f"{label}/"))

    def references(self, taken: set[str]) -> list[Program]:
        """A course that borrows questions has the solutions of their courses too."""
        homes = [solutions_folder(self.course, question) for question in self.course.files]
        folders = [f.resolve() for f in (own(self.course, "reference"), *homes) if f and f.is_dir()]
        if not folders:
            self.warnings.append("The course has no `reference` folder to compare with.")
        names = itertools.chain(["reference"], (f"reference {n}" for n in itertools.count(2)))
        ids = (id for id in names if id not in taken)
        codes = (own_code(self._code_in(f), self.wanted) for f in dict.fromkeys(folders))
        return [self._program(next(ids), "reference", code) for code in codes]

    def _program(self, id: str, origin: Origin, code: Mapping[str, bytes]) -> Program:
        return Program.of(id, origin, _text(code), self.wanted, self._given)

    def _programs(
        self, handins: Sequence[Handin], origin: Origin, prefix: str
    ) -> Iterator[Program]:
        self._count += len(handins)
        if self._count > MAX_PROGRAMS:
            raise CourseError(
                f"With past terms, there are more submissions than the limit of {MAX_PROGRAMS:,}. "
                "Compare with one past term at a time, or split the class."
            )
        left_out: dict[str, str] = {}
        for handin, code in code_of(handins, self.wanted, left_out):
            if sum(map(len, code.values())) > MAX_CODE_KB * 1000:
                left_out[handin.id] = f"Its code is past the limit of {MAX_CODE_KB} kB."
            else:
                yield self._program(prefix + handin.id, origin, code)._replace(name=handin.name)
        self.warnings += [f"{prefix}{id} was not compared. {why}" for id, why in left_out.items()]

    def _starter(self, path: Path) -> dict[str, bytes]:
        try:
            code = python_files(collect([on_disk(path)], self.wanted).files)
        except Unusable as fault:  # It may hold only a library that was handed out.
            code = {}
            if fault.cause == "empty":
                code = self._code_in(path)
            if not code:
                message = f"{fault} Give --starter the files that the students were given."
                raise CourseError.at(path, None, message) from None
        return code

    def _code_in(self, folder: Path) -> dict[str, bytes]:
        try:
            return python_files(stage(on_disk(folder).listing(), {}, self.wanted).files)
        except Unusable as fault:
            raise CourseError.at(folder, None, str(fault)) from None


def _text(code: Mapping[str, bytes]) -> dict[str, str]:
    """With the line ends that Python's parser sees."""
    return {name: re.sub(r"\r\n?", "\n", decode_source(data)) for name, data in code.items()}
