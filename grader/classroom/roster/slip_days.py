"""How many slip days each student spent on earlier assignments."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.holds import HELD, Hold
from grader.classroom.intake.download import Handin
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.rows import is_label
from grader.classroom.roster.students import Directory, SlipAccount, Student
from grader.classroom.tables import Table, parse_number, read_table

USED = "slip_days_used"
EARLIER = "slip_days_earlier"
UNSURE = "They may have spent more slip days on earlier assignments."
"""In a row's note, it passes that doubt on to the next assignment."""


class Spending(NamedTuple):
    """One row of an earlier grades.csv."""

    ids: list[str]
    """The roster's id, if there is one, and then the download's."""
    name: str
    used: int
    earlier: int
    unknown: bool
    """Whether the student was held with no time, then or before, and so may have used more."""
    row: int


class EarlierGrades(NamedTuple):
    table: Table
    rows: list[Spending]


def spent_files(policy: Policy) -> list[Path]:
    """They are named relative to the policy. A folder of grades stands for its grades.csv."""
    slip_days = policy.file.slip_days
    if not policy.path or not slip_days or isinstance(slip_days.spent, dict):
        return []
    names = slip_days.spent
    if isinstance(names, str):
        names = (names,)
    paths = {}
    for name in names:
        path = policy.path.parent / name
        if path.is_dir():
            path /= "grades.csv"
        if not path.is_file():
            fix = "Name an earlier assignment's grades.csv, starting from the policy's own folder."
            raise policy.error(f"There is no file {path}. {fix}", "slip_days", "spent")
        paths[path.resolve()] = path
    return list(paths.values())


def read_earlier_grades(path: Path) -> EarlierGrades:
    table = read_table(path, ("id", "name", "roster_id", USED, EARLIER))
    columns = table.columns("roster_id", "id")
    if not columns or table.column(USED) is None:
        raise table.error(
            f"It lacks the column `id` or `{USED}`. Grade that assignment again with "
            "`slip_days` in its policy."
        )
    rows = []
    for n, cells in enumerate(table.rows):
        ids = [cells[column] for column in columns if cells[column].strip()]
        if ids and not is_label(ids[-1]):
            used = _days(table, n, USED)
            earlier = _days(table, n, EARLIER)
            unknown = _may_have_spent_more(table, n)
            rows.append(Spending(ids, table.cell(n, "name"), used, earlier, unknown, n))
    return EarlierGrades(table, rows)


def _may_have_spent_more(table: Table, n: int) -> bool:
    if UNSURE in table.cell(n, "note"):
        return True
    is_held = table.cell(n, "status") in (HELD, "ambiguous")
    return is_held and not table.cell(n, "days_late")


def with_absent_spenders(
    students: Sequence[Student], files: Sequence[EarlierGrades], system: str
) -> list[Student]:
    """With no roster, one who spent days and now hands in nothing needs a row to carry them on."""
    everyone = list(students)
    for file in files:
        directory = Directory(everyone, system)
        for row in file.rows:
            if (row.used or row.earlier) and not directory.listed(row.ids, row.name):
                id = row.ids[-1]
                # Moodle's number was for that assignment alone, and may be another student's now.
                if system == "moodle" and row.name:
                    id = row.name
                everyone.append(Student(Handin(id, [], row.name, tuple(row.ids[:-1]))))
    return everyone


def slip_accounts(
    policy: Policy, files: Sequence[EarlierGrades], directory: Directory
) -> dict[int, SlipAccount]:
    """The account of each student, by their index."""
    slip_days = policy.file.slip_days
    if not slip_days:
        return {}
    doubts: dict[int, Hold] = {}
    if isinstance(slip_days.spent, dict):
        spent = Counter(directory.by_student(policy, slip_days.spent, "slip_days", "spent"))
    else:
        spent = _spent_in(files, directory)
        for file in files:
            doubts |= _doubts(file, directory)
    return {n: SlipAccount(slip_days.each, spent[n], doubts.get(n)) for n in range(len(directory))}


def _spent_in(files: Sequence[EarlierGrades], directory: Directory) -> Counter[int]:
    """The last file knows of those before it, so it may be named with them or alone."""
    summed = Counter[int]()
    carried = Counter[int]()
    for file in files:
        for n, row in _spenders(file, directory).items():
            summed[n] += row.used
            carried[n] = max(carried[n], row.used + row.earlier)
    return summed | carried  # The larger of the two, for each student.


def _spenders(file: EarlierGrades, directory: Directory) -> dict[int, Spending]:
    """The rows that have slip days, by the student's index. A row of no one here is left out."""
    found: dict[int, Spending] = {}
    for row in file.rows:
        if not (row.used or row.earlier):
            continue
        who = directory.listed(row.ids, row.name)
        if len(who) > 1 or who & found.keys():
            raise file.table.error_in(
                row.row,
                "It fits two students, or one who has another row. Grade both assignments with a "
                "--roster that gives each student one id.",
            )
        if who:
            found[min(who)] = row
    return found


def _doubts(file: EarlierGrades, directory: Directory) -> dict[int, Hold]:
    """Why the file may not tell all that a student has spent, by the student's index."""
    path = file.table.path
    owners = [directory.listed(row.ids, row.name) for row in file.rows]
    spent_any = any(row.used or row.earlier for row in file.rows)
    if spent_any and not any(directory.handed_in(n) for who in owners for n in who):
        hold = Hold(
            f"They need slip days, but no row of {path} fits anyone who handed in now.",
            "Grade both assignments with one --roster, or list the days under `spent` by id.",
        )
        return dict.fromkeys(range(len(directory)), hold)
    hold = Hold(
        f"They need slip days, but it is not known how many are left, for a hold in {path} or in "
        "an assignment before it.",
        "Settle that hold, and run the batches again in order.",
    )
    return {n: hold for row, who in zip(file.rows, owners, strict=True) if row.unknown for n in who}


def _days(table: Table, n: int, heading: str) -> int:
    text = table.cell(n, heading)
    if text in ("", "-"):
        return 0
    days = parse_number(text)
    if days is None or days < 0 or not days.is_integer():
        raise table.error_in(n, f"`{heading}` is '{text[:50]}'. Write a whole number of days.")
    return int(days)
