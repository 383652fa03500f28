"""Who is in the class, and which of them an id or a name in a file stands for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Adjustment, Lateness, Override, Policy
from grader.classroom.roster.people import Person, index_of
from grader.classroom.roster.spellings import folded, letters, loose, orders, share_no_word
from grader.classroom.tables import as_written

T = TypeVar("T")


class SlipAccount(NamedTuple):
    each: int
    earlier: int
    """Those spent on earlier assignments."""

    @property
    def left(self) -> int:
        return max(self.each - self.earlier, 0)


class Student(NamedTuple):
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
    """Those of the hand-in count too."""

    def held(self, hold: Hold) -> "Student":
        """The same student, with one more reason to have no score yet."""
        return self._replace(holds=(*self.holds, hold))

    @property
    def name(self) -> str:
        return (self.person and self.person.name) or self.handin.name

    @property
    def ids(self) -> tuple[str, ...]:
        return self.handin.id, *self.handin.aliases, *(self.person.ids if self.person else ())

    @property
    def work_id(self) -> str:
        """The same for all who share one submission."""
        return self.handin.owner or self.handin.id


class Directory:
    """Each look-up gives the indices of all the students that fit, by the surest spelling."""

    def __init__(self, students: Sequence[Student], system: str = "plain") -> None:
        self._students, self._system = students, system
        self._own = index_of([s.handin.id, as_written(s.handin.id)] for s in students)
        self._own_folded = index_of([folded(s.handin.id)] for s in students)
        self._any = index_of(map(folded, (*s.ids, s.handin.name, s.name)) for s in students)
        self._loose = index_of(map(loose, s.ids) for s in students)
        self._names = index_of([*orders(s.name), *orders(s.handin.name)] for s in students)

    def typed(self, key: str) -> set[int]:
        """For an id or a name, as it is typed in a policy."""
        exact = self._own.get(key) or self._own_folded.get(folded(key))
        return exact or self._any.get(folded(key), set())

    def saved(self, cell: str) -> set[int]:
        """For a cell of a spreadsheet, which may have dropped an id's zeros."""
        cell = cell.strip()
        bare = cell.lstrip("'#").removeprefix("Participant ").removesuffix(".0")
        return self.typed(cell) or self.typed(bare) or self._loose.get(loose(bare), set())

    def listed(self, ids: Iterable[str], name: str) -> set[int]:
        """For a row of another system's file, whose numbers may be other students' here."""
        named = self._names.get(letters(name), set())
        for found in map(self.saved, ids):
            if fitting := found & named if named else {n for n in found if self._fits(n, name)}:
                return fitting
        return named

    def by_student(self, policy: Policy, given: Mapping[str, T], *place: str) -> dict[int, T]:
        """The entries at that place of the policy."""
        found: dict[int, T] = {}
        for key, value in given.items():
            who = self.typed(key)
            if len(who) != 1 or min(who) in found:
                fault = "has two entries or fits two students" if who else "matches no student"
                message = f"'{key}' under `{place[-1]}` {fault}. Use the id in grades.csv, once."
                raise policy.error(message, *place, key)
            found[min(who)] = value
        return found

    def _fits(self, n: int, name: str) -> bool:
        """Only Moodle's numbers hold for one assignment alone. Blind marking gives no names."""
        own = self._students[n].name
        anonymous = letters(own) == "participant"
        return self._system != "moodle" or anonymous or not share_no_word(name, own)
