"""A group's one submission is each member's."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.classroom.holds import Hold
from grader.classroom.intake.archives import MAX_DEPTH, Entry, Unusable
from grader.classroom.intake.download import Download, Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.people import Person, Roster, index_of
from grader.classroom.roster.sections import roster_sections
from grader.classroom.roster.spellings import folded
from grader.classroom.roster.students import Directory, Student


class Group(NamedTuple):
    members: list[int]
    """Indices of students."""
    folder: Handin | None = None
    """The hand-in that has the group's own name, if there is one."""


def named_for_groups(download: Download, names: Mapping[Person, str]) -> dict[str, Handin]:
    """The hand-ins that bear a roster's group's name, as Moodle's do, by that name."""
    if download.system not in ("moodle", "plain"):
        return {}
    groups = {name_key(name) for name in names.values()}
    if download.system == "plain":  # A folder named 7 is likelier a student's than a group's.
        groups -= {name_key(id) for person in names for id in person.ids}
    by_name = {name_key(handin.name or handin.id): handin for handin in download.handins}
    return {name: handin for name, handin in by_name.items() if name in groups}


def from_roster(
    students: Sequence[Student], roster: Roster, folders: Mapping[str, Handin]
) -> list[Group]:
    members: dict[str, list[int]] = {}
    for n, student in enumerate(students):
        if student.person and student.person in roster.groups:
            members.setdefault(name_key(roster.groups[student.person]), []).append(n)
    groups = [Group(own, folders.get(name)) for name, own in members.items()]
    return [group for group in groups if len(group.members) > 1 or group.folder]


def from_policy(students: Sequence[Student], policy: Policy) -> list[Group]:
    directory = Directory(students)
    groups = []
    taken: set[int] = set()
    for place, keys in enumerate(policy.groups):
        members = []
        for key in keys:
            who = directory.typed(key)
            if len(who) != 1 or who & taken:
                fault = "matches no student"
                if who:
                    fault = "is listed twice or fits two students"
                message = f"'{key}' under `groups` {fault}. Use the id in grades.csv, once."
                raise policy.error(message, "groups", place)
            taken |= who
            members.append(min(who))
        groups.append(Group(members))
    return groups


def from_download(students: Sequence[Student], system: str, known: Sequence[Group]) -> list[Group]:
    """Gradescope lists one folder for all members, and Canvas gives their copies one number.

    The staff's own groups, which are `known`, come first.
    """
    if system == "gradescope":
        sharers = index_of([entry.name for entry in s.handin.entries[:1]] for s in students)
    else:
        sharers = index_of([upload.number for upload in s.handin.uploads[-1:]] for s in students)
    taken = {n for group in known for n in group.members}
    groups = [Group(sorted(own)) for own in sharers.values() if len(own) > 1 and not own & taken]
    if system == "gradescope":
        return groups
    return [group for group in groups if _versions(_handins(group, students)) == 1]


def sharing(group: Group, students: Sequence[Student], policy: Policy) -> dict[int, Student]:
    """Each member with the group's work, by index. If they handed in several, all are held."""
    ids = tuple(students[n].handin.id for n in group.members)
    members = {n: students[n]._replace(group=ids) for n in group.members}
    copies = _with_partners_time(group, students, policy)
    if not copies:
        return members
    if _versions(copies) == 1:
        work = _earliest(copies, policy)
        return {n: s._replace(handin=_shared(s.handin, work)) for n, s in members.items()}
    owners = ", ".join(copy.id for copy in copies)
    hold = Hold(
        f"The members of one group handed in different work: {owners}.",
        "Keep only one of these in the download, and it counts for all. If they are two groups "
        "with one name, rename one.",
    )
    for n, member in members.items():
        if member.handin.entries:
            members[n] = member._replace(handin=member.handin.doubted(hold))
        else:
            members[n] = member.held(hold)
    return members


def hold_namesakes(students: Sequence[Student], roster: Roster) -> list[Student]:
    """Each section may have its own "Team 1". Hold those who got the work of another section.

    The sign of that is a team of several sections whose members handed in different work.
    """
    result = list(students)
    sections = roster_sections(roster, students)
    mixed = []
    for group in from_roster(students, roster, {}):
        members = [students[n] for n in group.members]
        if len({tuple(sections.get(member.handin.id, ())) for member in members}) > 1:
            mixed.append(group)
    if all(_versions(_handins(group, students)) < 2 for group in mixed):
        return result
    hold = Hold(
        "Their team's work is from another section, and the sections seem to share team names.",
        "Give each team a name of its own in the roster.",
    )
    for n in (n for group in mixed for n in group.members):
        student = students[n]
        if sections.get(student.work_id) != sections.get(student.handin.id):
            result[n] = student.doubting([hold])
    return result


def hold_possible_teams(students: Sequence[Student], roster: Roster) -> list[Student]:
    """A column headed `group` may list teams or tutorial groups. Hold those to whom it matters.

    If the members of most groups handed in different work, these are no teams.
    """
    result = list(students)
    # The column has made groups of its members already if it is known to list teams.
    groups = from_roster(students, roster, {})
    groups = [group for group in groups if not any(students[n].group for n in group.members)]
    versions = [_versions(_handins(group, students)) for group in groups]
    if 2 * sum(n > 1 for n in versions) > sum(n > 0 for n in versions):
        return result
    hold = Hold(
        f"The score depends on whether the roster's column '{roster.heading}' lists teams.",
        "If its groups share one submission, add to the policy: "
        f"groups: {roster.heading!r}. If they do not, add: groups: []",
    )
    for group, count in zip(groups, versions, strict=True):
        members = [students[n] for n in group.members]
        for n in group.members:
            if count and _would_gain_as_a_team(students[n], members, count):
                result[n] = students[n].held(hold)
    return result


def _would_gain_as_a_team(student: Student, members: Sequence[Student], versions: int) -> bool:
    own = student.lateness
    if not student.handin.entries:
        return True
    if versions > 1 or not own.has_a_cost:
        return False
    for other in members:
        extended = other.lateness.due and own.due and other.lateness.due > own.due
        earlier = other.handin.entries and (other.lateness.days or 0) < (own.days or 0)
        if extended or earlier:
            return True
    return False


def _with_partners_time(group: Group, students: Sequence[Student], policy: Policy) -> list[Handin]:
    """The group's hand-ins. A file of times may name another member than the download does."""
    handins = [students[n].handin for n in group.members]
    listed = [one.time for one in handins if one.time and not one.entries]
    last = max(listed, default=None, key=policy.local)
    copies = [one._replace(time=one.time or last) for one in handins if one.entries]
    if folder := group.folder:  # It goes by its name, as its number may be a student's too.
        copies.insert(0, folder._replace(id=folder.name or folder.id, time=last or folder.time))
    return copies


def _shared(own: Handin, work: Handin) -> Handin:
    return work._replace(
        id=own.id,
        name=own.name,
        aliases=own.aliases,
        owner=work.id,
        uploads=own.uploads or work.uploads,
        extension=own.extension or work.extension,
    )


def _earliest(copies: Sequence[Handin], policy: Policy) -> Handin:
    timed = [(policy.local(one.time).timestamp(), n) for n, one in enumerate(copies) if one.time]
    unmarked = [one for one in copies if not one.time and not one.late]
    if not timed:
        return (unmarked or copies)[0]
    _, n = min(timed)
    # Canvas gives times for late work alone, so a copy without its mark was on time.
    if unmarked and copies[n].late:
        return unmarked[0]
    return copies[n]


def _handins(group: Group, students: Sequence[Student]) -> list[Handin]:
    return [students[n].handin for n in group.members if students[n].handin.entries]


def _versions(handins: Sequence[Handin]) -> int:
    """How many differ. Some systems give each member a copy of the group's files."""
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
    """The same for the ways in which a roster and a folder spell a group's name."""
    name = unicodedata.normalize("NFKC", folded(name)).rstrip(".")
    return " ".join(name.replace("_", " ").replace("-", " ").split())
