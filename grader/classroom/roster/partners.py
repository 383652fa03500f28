"""With no roster, a partner who uploaded nothing is known only from the policy's groups."""

from collections.abc import Collection, Sequence

from grader.classroom.holds import Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.people import Person
from grader.classroom.roster.spellings import folded
from grader.classroom.roster.students import Directory, Student, accept_line, holding

ENOUGH_FOR_A_PATTERN = 3


def unknown(
    students: Sequence[Student], policy: Policy, on_sheet: Collection[Person]
) -> list[Student]:
    """A student for each member of the policy's groups who is not among `students`."""
    directory = Directory(students, others=on_sheet)
    keys = dict.fromkeys(key for members in policy.groups for key in members)
    absent = [key for key in keys if not directory.typed(key)]
    if on_sheet:  # Any other id is a slip, and stops the run.
        absent = [key for key in absent if directory.is_absent(key)]
    return [Student(Handin(key, [])) for key in absent]


def with_holds(students: Sequence[Student]) -> list[Student]:
    """Hold a partner whose id looks like a slip, and anyone whom it may have been meant for."""
    uploaders = [student for student in students if student.has_uploaded]
    known = [student.handin.id for student in uploaders]
    alone = [student.handin.id for student in uploaders if not student.group]
    holds: dict[str, Hold] = {}
    for student in students:
        id = student.handin.id
        if not student.group or id in known or student.accepted:
            continue
        meant = _may_be_meant(id, alone, known)
        has_no_work = bool(alone) and not student.handin.entries
        if meant or has_no_work or _breaks_the_pattern(id, known):
            hold = Hold(
                f"'{id}' under `groups` is no id of the download, and may be mistyped.",
                "Correct it, or give the class list with --roster. If it is right, add to the "
                f"policy: {accept_line([id])}",
            )
            holds |= dict.fromkeys([id, *meant], hold)
    return holding(students, holds)


def _may_be_meant(id: str, alone: Sequence[str], known: Sequence[str]) -> list[str]:
    """Those of `alone` that are one slip from `id`. Serial numbers are often that near."""
    stems = {other[:-1] for other in known}
    are_serial = len(stems) < len(known)
    if not are_serial:
        return [other for other in alone if _is_swapped(id, other) or _is_one_letter_off(id, other)]
    if id[:-1] in stems:
        return []
    return [other for other in alone if _is_swapped(id, other)]


def _is_swapped(one: str, other: str) -> bool:
    swaps = (one[:n] + one[n + 1] + one[n] + one[n + 2 :] for n in range(len(one) - 1))
    return folded(other) in map(folded, swaps)


def _is_one_letter_off(one: str, other: str) -> bool:
    one = folded(one)
    other = folded(other)
    if len(one) == len(other):
        return sum(a != b for a, b in zip(one, other, strict=True)) == 1
    shorter, longer = sorted((one, other), key=len)
    return any(longer[:n] + longer[n + 1 :] == shorter for n in range(len(longer)))


def _breaks_the_pattern(id: str, known: Sequence[str]) -> bool:
    """Whether all known ids are numbers of one length, and this one is not."""
    if len(known) < ENOUGH_FOR_A_PATTERN or not all(map(str.isdecimal, known)):
        return False
    lengths = set(map(len, known))
    return len(lengths) == 1 and not (id.isdecimal() and len(id) in lengths)
