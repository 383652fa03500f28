"""What a sheet from the download's own system adds to the download and the roster."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from grader.classroom.intake.download import Download, Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.groups import named_for_groups
from grader.classroom.roster.people import Person, Roster, names_differ, pair
from grader.classroom.roster.spellings import folded
from grader.classroom.roster.students import Student


def with_ids_of(
    people: Sequence[Person | None], handins: Sequence[Handin], teams: Mapping[int, Handin]
) -> list[Handin]:
    """Each hand-in with its row's other ids, such as an address, which the roster may have too."""
    others = {person.id: person.ids[1:] for person in people if person}
    for team in teams.values():
        others.pop(team.id, None)
    return [one._replace(aliases=(*one.aliases, *others.get(one.id, ()))) for one in handins]


def with_rows_of_absentees(
    students: Sequence[Student], on_sheet: Collection[Person], extensions: Mapping[str, datetime]
) -> list[Student]:
    """Each who has no upload, with their id in the sheet and its extension. They may be partners."""
    uploaders = {student.handin.id for student in students if student.handin.entries}
    people = [person for person in on_sheet if person.id not in uploaders]
    absent = [s.handin._replace(aliases=s.ids[1:]) for s in students if not s.handin.entries]
    rows = {handin.id: people[n] for n, handin in pair(people, absent).items()}
    result = []
    for student in students:
        handin = student.handin
        if (row := rows.get(handin.id)) and not names_differ(row, handin):
            aliases = tuple(dict.fromkeys([*handin.aliases, *row.ids]))
            extension = handin.extension or extensions.get(row.id)
            student = student._replace(handin=handin._replace(aliases=aliases, extension=extension))
        result.append(student)
    return result


def with_teams(
    roster: Roster,
    people: Sequence[Person | None],
    teams: Mapping[int, Handin],
    download: Download,
    policy: Policy,
) -> Roster:
    """The roster with the worksheet's teams. `teams` has the folder of each member's row.

    A team's folder must not pass for the work of the student who has the same number.
    """
    folders = {team.id for team in teams.values()}
    if folders <= {team.id for team in named_for_groups(download, roster.groups).values()}:
        return roster
    listed = {n: person for n, person in enumerate(people) if person}
    if not roster.people and not policy.groups:  # Each team has one row, under its number.
        _refuse_shared_numbers(policy, folders & {person.id for person in listed.values()})
        _refuse_members(policy, [listed[n] for n in listed if n in teams], download.handins)
        return roster
    rows = [Handin(person.id, [], person.name, person.ids[1:]) for person in listed.values()]
    known = {row.id: roster.people[n] for n, row in pair(roster.people, rows).items()}
    added = [person for person in listed.values() if person.id not in known]
    groups = {known.get(listed[n].id, listed[n]): teams[n].name for n in listed if n in teams}
    return roster._replace(people=[*roster.people, *added], groups=groups, added=set(added))


def _refuse_shared_numbers(policy: Policy, shared: set[str]) -> None:
    for section in ("extensions", "submitted", "overrides", "adjustments", "accept"):
        for key in getattr(policy.file, section):
            if key in shared:
                message = (
                    f"'{key}' is both a group's number and a student's. For the group, write its "
                    "name. For the student, give the worksheet as --roster too."
                )
                raise policy.error(message, section, key)


def _refuse_members(policy: Policy, members: Sequence[Person], handins: Sequence[Handin]) -> None:
    """A member has no row, so their extension or slip days would not reach the team's."""
    keys = {folded(key) for member in members for key in (*member.ids, member.name)}
    keys -= {folded(handin.name) for handin in handins}
    places: list[tuple[str, ...]] = [("extensions", key) for key in policy.file.extensions]
    slip_days = policy.file.slip_days
    if slip_days and isinstance(slip_days.spent, dict):
        places += [("slip_days", "spent", key) for key in slip_days.spent]
    for place in places:
        if folded(place[-1]) in keys:
            message = (
                f"'{place[-1]}' is a member of a group, and has no row of their own. Give the "
                "worksheet as --roster too."
            )
            raise policy.error(message, *place)
