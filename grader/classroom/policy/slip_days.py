"""How many slip days each student spent on earlier assignments."""

from collections import Counter
from pathlib import Path

from grader.classroom.policy.rules import Policy
from grader.classroom.roster.rows import is_label
from grader.classroom.roster.students import Directory
from grader.classroom.tables import Table, parse_number, read_table

USED, EARLIER = "slip_days_used", "slip_days_earlier"


def spent_files(policy: Policy) -> list[Path]:
    """They are named relative to the policy. A folder of grades stands for its grades.csv."""
    spent = policy.file.slip_days.spent if policy.file.slip_days else ()
    if not policy.path or isinstance(spent, dict):
        return []
    paths = [policy.path.parent / name for name in ([spent] if isinstance(spent, str) else spent)]
    paths = [path / "grades.csv" if path.is_dir() else path for path in paths]
    for path in paths:
        if not path.is_file():
            fix = "Name an earlier assignment's grades.csv, starting from the policy's own folder."
            raise policy.error(f"There is no file {path}. {fix}", "slip_days", "spent")
    return list({path.resolve(): path for path in paths}.values())


def spent_earlier(policy: Policy, directory: Directory, warnings: list[str]) -> Counter[int]:
    """By the student's index."""
    spent = policy.file.slip_days.spent if policy.file.slip_days else ()
    if isinstance(spent, dict):
        known = {key: days for key, days in spent.items() if directory.typed(key)}
        if unknown := [key for key in spent if key not in known]:
            warnings.append(f"Slip days are `spent` by no student here: {', '.join(unknown)}.")
        return Counter(directory.by_student(policy, known, "slip_days", "spent"))
    used, so_far = Counter[int](), Counter[int]()
    for path in spent_files(policy):
        for n, (own, before) in _read(path, directory, warnings).items():
            used[n] += own
            so_far[n] = max(so_far[n], own + before)
    # The last file knows of those before it, so it may be named with them or alone.
    return used | so_far


def _read(path: Path, directory: Directory, warnings: list[str]) -> dict[int, tuple[int, int]]:
    table = read_table(path, ("id", "name", "roster_id", USED, EARLIER))
    warnings += table.warnings
    ids = table.columns("roster_id", "id")
    if not ids or table.column(USED) is None:
        raise table.error(
            f"It lacks the column `id` or `{USED}`. Grade that assignment again with "
            "`slip_days` in its policy."
        )
    found, strangers = dict[int, tuple[int, int]](), []
    for n, row in enumerate(table.rows):
        if is_label(row[ids[-1]]):
            continue
        if not any(days := (_days(table, n, USED), _days(table, n, EARLIER))):
            continue
        # Moodle gives a student a new number in each assignment, so the name counts too.
        who = directory.listed([row[i] for i in ids], table.cell(n, "name"))
        if len(who) > 1 or who & found.keys():
            fix = "Grade both assignments with a --roster that gives each student one id."
            raise table.error_in(n, f"It fits two students, or one who has another row. {fix}")
        if who:
            found[min(who)] = days
        else:
            strangers.append(f"{row[ids[-1]]} (row {table.numbers[n]})")
    if strangers:
        warnings.append(
            f"{path}: Slip days were used by no student here: {', '.join(strangers)}. The new "
            "grades.csv does not carry them on. If they are still in the class, give a --roster "
            "that lists them."
        )
    return found


def _days(table: Table, n: int, heading: str) -> int:
    text = table.cell(n, heading)
    days = 0.0 if text in ("", "-") else parse_number(text)
    if days is None or days < 0 or not days.is_integer():
        raise table.error_in(n, f"`{heading}` is '{text[:50]}'. Write a whole number of days.")
    return int(days)
