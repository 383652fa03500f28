"""Who is in the class, and which of them an id or a name in a file stands for."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.keys import Adjustment, Override
from grader.classroom.policy.rules import Lateness, Policy
from grader.classroom.roster.people import Person, index_of
from grader.classroom.roster.spellings import folded, id_in, letters, loose, orders, share_no_word
from grader.classroom.tables import as_written

T = TypeVar("T")


class SlipAccount(NamedTuple):
    """A student's slip days before this assignment."""

    each: int
    earlier: int
    """Those spent on earlier assignments."""
    doubt: Hold | None = None
    """Why they may have spent more. It matters only if they need slip days now."""

    @property
    def left(self) -> int:
        return max(self.each - self.earlier, 0)


class Student(NamedTuple):
    """One row of the grades: a person, their work, and what the policy says of them."""

    handin: Handin
    """With no entries if nothing was handed in."""
    person: Person | None = None
    lateness: Lateness = Lateness()
    override: Override | None = None
    adjustments: tuple[Adjustment, ...] = ()
    dropped: frozenset[str] = frozenset()
    group: tuple[str, ...] = ()
    """The ids of all its members."""
    slip_account: SlipAccount | None = None
    holds: tuple[Hold, ...] = ()
    accepted: bool = False
    """Whether the policy says that this work counts as it is, whatever our doubts."""
    timed_work: str = ""
    """The digest of their code, if its time is from a file that may be older than the download."""

    def held(self, hold: Hold) -> "Student":
        """The same student, with one more reason to have no score yet."""
        return self._replace(holds=(*self.holds, hold))

    def doubting(self, doubts: Iterable[Hold]) -> "Student":
        """The same student, held for each doubt of the work, unless the policy accepts it."""
        if self.accepted:
            return self
        line = accept_line(self.group or [self.handin.id])
        student = self
        for cause, fix in doubts:
            fix += f" To grade the work as it is, add to the policy: {line}"
            student = student.held(Hold(cause, fix))
        return student

    @property
    def name(self) -> str:
        return (self.person and self.person.name) or self.handin.name

    @property
    def ids(self) -> tuple[str, ...]:
        """All that they go by. The one in grades.csv comes first."""
        ids = (self.handin.id, *self.handin.aliases)
        if self.person:
            ids += self.person.ids
        return ids

    @property
    def upload_name(self) -> str | None:
        """The name on what the download holds under this student's id, if it holds anything."""
        for upload in self.handin.uploads:
            if upload.id == self.handin.id:
                return upload.name
        return None

    @property
    def has_uploaded(self) -> bool:
        """Whether the download has work under this student's own id."""
        if self.handin.uploads:
            return self.upload_name is not None
        return bool(self.handin.entries) and self.work_id == self.handin.id

    @property
    def slip_days_left(self) -> int:
        """Those that they had before this assignment."""
        if not self.slip_account:
            return 0
        return self.slip_account.left

    @property
    def work_id(self) -> str:
        """The same for all who share one submission."""
        return self.handin.owner or self.handin.id


def holding(students: Iterable[Student], holds: Mapping[str, Hold]) -> list[Student]:
    """The same students, each with the hold that is given for their id, if there is one."""
    result = []
    for student in students:
        if student.handin.id in holds:
            student = student.held(holds[student.handin.id])
        result.append(student)
    return result


def accept_line(ids: Sequence[str]) -> str:
    """The line of a policy that accepts the work of these students."""
    return f"accept: {json.dumps(list(ids), ensure_ascii=False)}"


class Directory:
    """Each look-up gives the indices of all the students that fit, by the surest spelling.

    `others` are people of the class who may have no row, as there is no roster.
    """

    def __init__(
        self, students: Sequence[Student], system: str = "plain", others: Iterable[Person] = ()
    ) -> None:
        self.system = system
        self._students = students
        self._others = {folded(key) for person in others for key in (*person.ids, person.name)}
        self._own = index_of([s.handin.id, as_written(s.handin.id)] for s in students)
        self._own_folded = index_of([folded(s.handin.id)] for s in students)
        self._any = index_of(map(folded, (*s.ids, s.handin.name, s.name)) for s in students)
        self._loose = index_of(map(loose, s.ids) for s in students)
        self._names = index_of([*orders(s.name), *orders(s.handin.name)] for s in students)

    def __len__(self) -> int:
        return len(self._students)

    def handed_in(self, n: int) -> bool:
        return bool(self._students[n].handin.entries)

    def is_absent(self, key: str) -> bool:
        """Whether this is someone of the class who has no row."""
        return folded(key) in self._others and not self.typed(key)

    def typed(self, key: str) -> set[int]:
        """For an id or a name, as it is typed in a policy."""
        exact = self._own.get(key) or self._own_folded.get(folded(key))
        return exact or self._any.get(folded(key), set())

    def saved(self, cell: str) -> set[int]:
        """For a cell of a spreadsheet, which may have dropped an id's zeros."""
        id = id_in(cell)
        return self.typed(cell.strip()) or self.typed(id) or self._loose.get(loose(id), set())

    def listed(self, ids: Iterable[str], name: str) -> set[int]:
        """For a row of another system's file, whose numbers may be other students' here."""
        named = self._names.get(letters(name), set())
        for id in ids:
            found = self.saved(id)
            if named:
                fitting = found & named
            else:
                fitting = {n for n in found if self._fits(n, name)}
            if fitting:
                return fitting
        return named

    def by_student(self, policy: Policy, given: Mapping[str, T], *place: str) -> dict[int, T]:
        """The entries at that place of the policy, by index. A slip in an id stops the run."""
        found: dict[int, T] = {}
        for key, value in given.items():
            who = self.typed(key)
            if not who and self.is_absent(key) and place[-1] in ("extensions", "spent"):
                continue
            if not who:
                message = (
                    f"'{key}' under `{place[-1]}` matches no student. Use the id in grades.csv. "
                    "For a student who handed in nothing, give a --roster that lists them."
                )
                raise policy.error(message, *place, key)
            if len(who) > 1 or min(who) in found:
                message = (
                    f"'{key}' under `{place[-1]}` has two entries or fits two students. Use the id "
                    "in grades.csv, once."
                )
                raise policy.error(message, *place, key)
            found[min(who)] = value
        return found

    def _fits(self, n: int, name: str) -> bool:
        """Only Moodle's numbers hold for one assignment alone. Blind marking gives no names."""
        own = self._students[n].name
        anonymous = letters(own) == "participant"
        return self.system != "moodle" or anonymous or not share_no_word(name, own)
