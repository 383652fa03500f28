"""The students who made one mistake, and the few of their failures that its page shows."""

from collections import Counter
from typing import NamedTuple

from grader.classroom.digests import Files
from grader.classroom.platforms.source_locations import SourceLocations
from grader.record import CaseResult
from grader.reports.html.listings import sample
from grader.reports.html.staff import Member, Sample, Symptom
from grader.reports.mistakes import Mistake, general_message, is_slip, simplicity, with_its_input


class Example(NamedTuple):
    """One student's failure, and the files that may hold the code that failed."""

    member: Member
    case: CaseResult
    code: Files

    @property
    def rank(self) -> tuple[object, ...]:
        """The least has the smallest input, and then the shortest code."""
        return *simplicity(self.case), sum(map(len, self.code.values())), self.member.id

    def sample(self) -> Sample | None:
        """The tested function, or else the start of the file, with the line that failed."""
        member, case, code = self
        if case.status == "not_implemented":
            return None
        file = case.file or ""
        wanted = range(0)
        if definition := SourceLocations(code).definition(case):
            file = definition.file
            wanted = range(definition.first_line, definition.last_line + 1)
        elif case.functions and "." not in case.functions[0]:
            file = f"{case.functions[0]}.py"
            wanted = range(1, len(code.get(file, b"").splitlines()) + 1)
        if file not in code:
            return None
        failing = None
        if case.file == file:
            failing = case.line
        return Sample(member, sample(code[file], wanted, failing))


class Group:
    """It comes out the same in whatever order the students are added."""

    def __init__(self, mistake: Mistake, example: Example) -> None:
        self.mistake = mistake
        self.example = example
        """The best of them to show."""
        self.cases: dict[str, str] = {}
        """The case that shows the mistake, by the id of each student."""
        self._by_input: dict[Mistake, Example] = {}
        self._symptoms = Counter[tuple[str, str]]()

    def add(self, example: Example) -> None:
        case = example.case
        self.cases[example.member.id] = case.id
        if example.rank < self.example.rank:
            self.example = example
        exact = self.mistake
        if is_slip(case) and self.mistake.function:
            exact = with_its_input(self.mistake.question, case)
            self._symptoms[general_message(case), exact.short_input] += 1
        if exact not in self._by_input or example.rank < self._by_input[exact].rank:
            self._by_input[exact] = example

    def failures(self) -> dict[Mistake, CaseResult]:
        """One for each smallest input. A hint needs them all, to reach every student."""
        ranked = sorted(self._by_input.items(), key=lambda item: item[1].rank)
        return {exact: example.case for exact, example in ranked}

    def symptoms(self) -> list[Symptom]:
        found = [Symptom(students, *key) for key, students in self._symptoms.items()]
        return sorted(found, key=lambda one: (-one.students, len(one.input), one))
