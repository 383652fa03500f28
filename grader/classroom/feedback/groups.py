"""The students who made one mistake, and the few of their failures that its page shows."""

from collections import Counter
from typing import NamedTuple

from grader.classroom.digests import Files
from grader.classroom.platforms.source_locations import SourceLocations
from grader.record import CaseResult
from grader.reports.html.listings import sample
from grader.reports.html.staff import Member, Sample, Symptom
from grader.reports.mistakes import (
    Mistake,
    general_message,
    has_many_forms,
    simplicity,
    with_its_input,
)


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


class Form(NamedTuple):
    """One way in which a mistake showed. Only a slip or a broken rule of method has several."""

    mistake: Mistake
    message: str


class Group:
    """It comes out the same in whatever order the students are added."""

    def __init__(self, mistake: Mistake) -> None:
        self.mistake = mistake
        self.cases: dict[str, str] = {}
        """The case that shows the mistake, by the id of each student."""
        self._students = Counter[Form]()
        self._examples: dict[Form, Example] = {}

    def add(self, example: Example) -> None:
        case = example.case
        self.cases[example.member.id] = case.id
        form = Form(self.mistake, "")
        if has_many_forms(case) and self.mistake.function:
            form = Form(with_its_input(self.mistake.question, case), general_message(case))
        self._students[form] += 1
        if form not in self._examples or example.rank < self._examples[form].rank:
            self._examples[form] = example

    def _forms(self) -> list[Form]:
        """The commonest comes first, unless only hidden cases showed it."""

        def rank(form: Form) -> tuple[object, ...]:
            example = self._examples[form]
            return example.case.hidden, -self._students[form], example.rank

        return sorted(self._examples, key=rank)

    @property
    def example(self) -> Example:
        """The best one to show."""
        return self._examples[self._forms()[0]]

    def failures(self) -> dict[Mistake, CaseResult]:
        """One for each smallest input. A hint needs them all, to reach every student."""
        found: dict[Mistake, CaseResult] = {}
        for form in self._forms():
            found.setdefault(form.mistake, self._examples[form].case)
        return found

    def symptoms(self) -> list[Symptom]:
        return [
            Symptom(self._students[form], form.message, form.mistake.short_input)
            for form in self._forms()
            if form.message
        ]
