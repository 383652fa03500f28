"""A group's one submission is each member's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.intake.archives import MAX_DEPTH, Entry, Unusable, unusable
from grader.classroom.intake.download import Download, Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.people import Person, index_of
from grader.classroom.roster.spellings import folded
from grader.classroom.roster.students import Directory, Student
from grader.reports.remarks import Remark


class Group(NamedTuple):
    members: list[int]
    """Indices of students."""
    handin: Handin | None = None
    """If the download has one under the group's own name."""


def named_for_groups(download: Download, names: Mapping[Person, str]) -> dict[str, Handin]:
    """The hand-ins that bear a roster's group's name, as Moodle's do, by that name."""
    if download.system not in ("moodle", "plain"):
        return {}
    groups = set(map(name_key, names.values()))
    # A folder named 7 is more likely to be a student's than the seventh group's.
    ids = {name_key(id) for person in names for id in person.ids if download.system == "plain"}
    keyed = ((name_key(handin.name or handin.id), handin) for handin in download.handins)
    return {key: handin for key, handin in keyed if key in groups and key not in ids}


def from_roster(
    students: Sequence[Student],
    names: Mapping[Person, str],
    handins: Mapping[str, Handin],
    asked: bool,
    warnings: list[str],
) -> list[Group]:
    """Unless the policy `asked` for the column, it may well list tutorial groups."""
    members: dict[str, list[int]] = {}
    for n, student in enumerate(students):
        if student.person and student.person in names:
            members.setdefault(name_key(names[student.person]), []).append(n)
    groups = [Group(own, handins.get(name)) for name, own in members.items()]
    groups = [group for group in groups if len(group.members) > 1 or group.handin]
    if asked or handins:
        return groups
    versions = [_versions(_handins(group, students)) for group in groups]
    if 2 * sum(n > 1 for n in versions) > sum(n > 0 for n in versions):
        warnings.append(
            "The roster's groups were not used, as in most of them the members handed in different "
            "work. To use them all the same, name the column in the policy, as in `groups: Group`."
        )
        return []
    return groups


def from_policy(
    students: list[Student], policy: Policy, has_roster: bool, warnings: list[str]
) -> list[Group]:
    """With no roster, a partner who is not in the download is added to `students`."""
    listed = policy.file.groups if isinstance(policy.file.groups, tuple) else ()
    directory, taken, groups = Directory(students), set[int](), []
    added: dict[str, int] = {}
    for place, keys in enumerate(listed):
        if len(keys) < 2 and all(len(other) < 2 for other in listed):
            message = "Write each group as a list of its own, as in `groups: [[4821, 4822]]`."
            raise policy.error(message, "groups", place)
        members = []
        for key in keys:
            who = directory.typed(key)
            if not who and not has_roster:
                if key not in added:
                    added[key] = len(students)
                    students.append(Student(Handin(key, [])))
                who = {added[key]}
            if len(who) != 1 or who & taken:
                fault = "is listed twice or fits two students" if who else "matches no student"
                message = f"'{key}' under `groups` {fault}. Use the id in grades.csv, once."
                raise policy.error(message, "groups", place)
            taken |= who
            members.append(min(who))
        groups.append(Group(members))
    if added:
        fix = ". Check these ids, or give --roster."
        warnings.append(Remark("Known only from the policy's groups: ", [*added], fix))
    return groups


def from_gradescope(students: Sequence[Student], known: Sequence[Group]) -> list[Group]:
    """Its export lists one folder for all who handed it in. The staff's own groups come first."""
    taken = {n for group in known for n in group.members}
    folders = index_of([entry.name for entry in s.handin.entries[:1]] for s in students)
    return [Group(sorted(own)) for own in folders.values() if len(own) > 1 and not own & taken]


def share(group: Group, students: list[Student], policy: Policy, warnings: list[str]) -> None:
    """Give each member the group's work. Members who handed in different work keep their own."""
    ids = tuple(students[n].handin.id for n in group.members)
    handins = _handins(group, students)
    several = _versions(handins) > 1
    owners = ", ".join(handin.id for handin in handins)
    if several:
        fault = (
            f" has different submissions: {owners}. Each counts only for the one who handed it in. "
            "Keep one in the download, and it counts for all."
        )
        warnings.append(Remark("The group of ", ids, fault))
    for n in group.members:
        own = students[n].handin
        if handins and not several:
            own = _shared(own, _earliest(handins, policy))
        elif several and not own.entries:
            message = f"The group has several submissions: {owners}. Keep only one."
            own = own._replace(entries=[unusable("ambiguous", message)])
        students[n] = students[n]._replace(handin=own, group=ids)


def _shared(own: Handin, work: Handin) -> Handin:
    named = work._replace(id=own.id, name=own.name, aliases=own.aliases, owner=work.id)
    return named._replace(uploads=own.uploads or work.uploads)


def _earliest(copies: Sequence[Handin], policy: Policy) -> Handin:
    timed = [(policy.local(one.time).timestamp(), n) for n, one in enumerate(copies) if one.time]
    untimed = [one for one in copies if not one.time and not one.late]
    # Canvas gives times for late work alone, so a copy without its mark was on time.
    if untimed and (not timed or copies[min(timed)[1]].late):
        return untimed[0]
    return copies[min(timed)[1]] if timed else copies[0]


def _handins(group: Group, students: Sequence[Student]) -> list[Handin]:
    every = [group.handin, *(students[n].handin for n in group.members)]
    return [handin for handin in every if handin and handin.entries]


def _versions(handins: Sequence[Handin]) -> int:
    """Some systems give each member a copy of the group's files."""
    if len(handins) < 2:
        return len(handins)
    try:
        return len({tuple(sorted(_digests(handin.entries))) for handin in handins})
    except Unusable:
        return len(handins)


def _digests(entries: Sequence[Entry], depth: int = 0) -> Iterator[str]:
    for entry in entries:
        if entry.open:
            yield entry.digest()
        elif depth < MAX_DEPTH:
            yield from _digests(entry.listing(), depth + 1)


def name_key(name: str) -> str:
    return " ".join(folded(name).replace("_", " ").replace("-", " ").split())
