"""The kind `tests`: a case file that names a test file, and stands for each of its tests."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from grader.authoring import Check, Copy, Member, Session, Suite, Verdict, replace
from grader.kinds.tests.checks import TestCheck
from grader.kinds.tests.cutting import common_cut, cut_files
from grader.kinds.tests.feedback import trust_line
from grader.kinds.tests.files import may_have_hidden_neighbours, needed_files, relative_path
from grader.kinds.tests.records import Cut, Sources, Test
from grader.kinds.tests.survey import Terms, survey

MAX_NAME = 80


class TestFile(Suite, frozen=True, kw_only=True):
    file: str
    trust: tuple[str, ...] = ()
    """The tests that count on the plain run alone."""
    files: tuple[str, ...] = ()
    """Files and folders beside the case that the tests need, although their code names none."""
    visibility: Literal["", "visible", "after_due_date", "after_published", "hidden"] = ""
    """That of the tests which have no decorator for it."""

    # The grader works out the rest. A copy of the course states all but the last two.
    uses: Sequence[str] = ()
    uses_given: Sequence[str] = ()
    tests: tuple[Test, ...] = ()
    operands: tuple[int, ...] = ()
    given_beside: Sequence[str] = ()
    cut: Cut = Cut()
    contents: Any = None
    has_hidden_neighbours: bool = False

    def located(self, path: Path) -> "TestFile":
        file = relative_path(self.file, "file")
        listed = [relative_path(entry, "files") for entry in self.files]
        return replace(
            self,
            file=file,
            files=tuple(listed),
            contents=needed_files(path, file, listed),
            has_hidden_neighbours=not self.tests and may_have_hidden_neighbours(path),
        )

    def functions(self) -> Sequence[str]:
        if any(use.endswith(".__init__") for use in self.uses):  # A package needs written stubs.
            return ()
        return self.uses

    def is_settled(self) -> bool:
        return bool(self.tests)

    def settled(self, solutions: Session, seconds: float) -> "TestFile":
        sources = self._sources()._replace(operands=None)
        terms = Terms(
            trust=self.trust,
            seconds=seconds,
            visibility=self.visibility,
            is_hidden=self.hidden,
            has_hidden_neighbours=self.has_hidden_neighbours,
            listed=self.files,
            given=self.given_beside,
        )
        tests, operands, cut = survey(solutions, sources, terms)
        return replace(self, tests=tuple(tests), operands=tuple(operands), cut=cut)

    def members(self) -> Sequence[Member]:
        """A visible test gets the files without the hidden ones, as a student's code can print them."""
        whole = self._sources()
        visible = whole._replace(files=cut_files(whole.files, self.cut))
        more = {place for test in self.tests for place in test.operands}
        hidden = whole._replace(operands=sorted({*self.operands, *more}))
        members = []
        for name, test in zip(_short_names(self.tests), self.tests, strict=True):
            case = TestCheck(
                kind=self.kind,
                hint=self.hint,
                hint_for=self.hint_for,
                hidden=self.hidden or test.hidden,
                seconds=self.seconds,
                test=test,
                sources=hidden if test.hidden else visible,
                tested=self.functions(),
                trust=self.trust,
            )
            members.append(Member(name, case, test.weight))
        return members

    def confirmed(self, member: Check, verdict: Verdict, session: Session) -> Verdict:
        assert isinstance(member, TestCheck)
        return member.confirmed(verdict, session)

    def remedy(self, doubted: Sequence[Check], case_file: str) -> str:
        names = [member.test.function for member in doubted if isinstance(member, TestCheck)]
        return (
            f"If the code is honest, put `{trust_line([*self.trust, *names])}` in {case_file}. The "
            "plain run alone then counts for everyone."
        )

    def faults(self) -> Sequence[str]:
        faults = []
        to_trust = []
        for test in self.tests:
            if test.fails_plainly:
                faults.append(f"The solution fails {test.name}: {test.fails_plainly}")
            elif reason := test.fails_against_stand_in:
                faults.append(f"{test.name} cannot work against the stand-in: {reason}")
                to_trust.append(test.function)
        if to_trust:
            faults.append(
                "To let such tests count on the plain run alone, where a pass can be forged, put "
                f"this line in the case file: {trust_line([*self.trust, *to_trust])}"
            )
        return faults

    def copy(self, members: Sequence[Check], together: Sequence[Suite], is_whole: bool) -> Copy:
        tests = [member.test for member in members if isinstance(member, TestCheck)]
        # The reasons may quote the solution.
        shown = [replace(test, fails_plainly="", fails_against_stand_in="") for test in tests]
        keys: dict[str, object] = {
            "trust": [entry for entry in self.trust if any(t.is_named(entry) for t in tests)],
            "tests": shown,
            "operands": self.operands,
        }
        files = self._sources().files
        if is_whole:
            keys["cut"] = self.cut
        else:
            cuts = [(one.contents, one.cut) for one in together if isinstance(one, TestFile)]
            files = cut_files(files, replace(common_cut(cuts), files=self.cut.files))
            keys["cut"] = Cut()
        return Copy(msgspec.json.decode(msgspec.json.encode(keys)), files)

    def _sources(self) -> Sources:
        """A copy of a solution may lie beside its tests, and must never go with them."""
        uses = [*self.uses, *self.uses_given]
        solved = {use.partition(".")[0] for use in uses}
        files = {
            name: data
            for name, data in self.contents.items()
            if solved.isdisjoint(name.removesuffix(".py").split("/"))
        }
        return Sources(self.file, files, uses, self.operands)


def _short_names(tests: Sequence[Test]) -> Iterator[str]:
    """A name for each that a shell needs no quotes for. It has its class only if it must.

    The visible tests come first, and are named as in a hand-out, which has no others.
    """
    paths = {test.name.partition("[")[0]: test for test in tests}
    among_all = Counter(test.function for test in paths.values())
    among_visible = Counter(test.function for test in paths.values() if not test.hidden)
    taken: set[str] = set()
    for test in tests:
        name = test.name
        functions = among_visible
        if test.hidden:
            functions = among_all
        if functions[test.function] == 1:
            name = name[len(name.partition("[")[0]) - len(test.function) :]
        name = re.sub(r"[^\w.]+", "-", name.replace("::", ".")).strip("-")[:MAX_NAME]
        unique = name
        number = 1
        while unique.lower() in taken:
            number += 1
            unique = f"{name}-{number}"
        taken.add(unique.lower())
        yield unique
