"""Each case file as a pytest test."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import pytest

from grader.assignment import grade, open_course
from grader.course import load
from grader.course.errors import CourseError
from grader.grading.selection import cases_in
from grader.record import CaseResult, hidden_id
from grader.reports.failure import explain
from grader.reports.text import harmless


class Cases:
    def __init__(self, root: Path, course_file: str) -> None:
        try:
            self.course = open_course(root / course_file)
        except CourseError as error:
            raise pytest.UsageError(harmless(str(error))) from None
        self.root = root.resolve()
        self.folder = root / "student"
        self._results: dict[str, CaseResult] = {}
        self._ids: dict[Path, list[str]] = {}
        for question, files in self.course.files.items():
            numbers = count(1)
            for file in files:
                for id, is_hidden in self._cases_in(question, file):
                    path = file.path
                    if is_hidden:  # A test's id shows the name of its file.
                        path = self.course.path
                        id = hidden_id(question, next(numbers))
                    self._ids.setdefault(path, []).append(id)

    def _cases_in(self, question: str, file: load.CaseFile) -> list[tuple[str, bool]]:
        """The id of each case, and whether it is hidden."""
        try:
            return [(one.id, case.hidden) for one, case in cases_in(self.course, question, file)]
        except CourseError:  # Its test fails with this error.
            return [(file.id, False)]

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A test file of the course's is run through its case, and not by itself as well."""
        home = self.course.path.parent
        is_of_course = home != self.root and collection_path.resolve().is_relative_to(home)
        if is_of_course and collection_path.suffix == ".py":
            return True
        return None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if ids := self._ids.get(file_path.resolve()):
            return CaseFile.from_parent(parent, path=file_path, cases=self, ids=ids)
        return None

    def result(self, case: str) -> CaseResult:
        """A verdict can depend on the other cases of its question, so all of them are run, once."""
        if case not in self._results:
            result = grade(self.folder, self.course, questions=[case.partition("/")[0]])
            self._results |= {one.id: one for one in result.for_student().cases}
        return self._results[case]


class CaseFile(pytest.File):
    def __init__(self, *, cases: Cases, ids: list[str], **node: Any) -> None:
        super().__init__(**node)
        self.cases = cases
        self.ids = ids

    def collect(self) -> Iterator[pytest.Item]:
        for case in self.ids:
            yield CaseTest.from_parent(self, name=case, cases=self.cases)


class CaseTest(pytest.Item):
    def __init__(self, *, cases: Cases, **node: Any) -> None:
        super().__init__(**node)
        self.cases = cases

    def runtest(self) -> None:
        case = self.cases.result(self.name)
        if case.status == "skipped":
            pytest.skip(harmless(case.message))
        if case.status != "passed":
            if self.cases.course.question(self.name.partition("/")[0]).extra_credit:
                pytest.xfail(f"Extra credit. {harmless(case.message)}")
            pytest.fail(explain(case), pytrace=False)
        self.add_report_section("call", "notes", explain(case))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        if isinstance(excinfo.value, CourseError):
            return harmless(str(excinfo.value))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
