"""A whole term, for a class of 30. Every number is worked out here, apart from the grader."""

import csv
import io
import zipfile
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path

import pytest
from batch_support import HALF, SOLVED, STUB, Class, table
from support import DETOUR, small_course, write

CLASS = range(30)
PAIR, APPEAL, EXTENDED, ABSENT = (3, 4), 5, 6, 29
NAMES = [f"Student {chr(65 + n // 10)}{chr(97 + n % 10)}x" for n in CLASS]
DUE = datetime(2026, 10, 4, 23, 59)
POLICY = """
deadline: 2026-10-04 23:59
time_zone: UTC
late_penalty: {percent_per_day: 10}
"""
FAULTY = DETOUR.replace("B, 3", "B, 1")
"""The case of ucs that a breadth-first search passes too."""
REPORT = "  - {id: report, points: 5, manual: true, files: [report.pdf]}\n"


def code(n):
    return (SOLVED, HALF, STUB)[(PAIR[0] if n in PAIR else n) % 3]


def mark(n):
    return Fraction((PAIR[0] if n in PAIR else n) % 11, 2)


def expected(days_late, slip_days, mended=True, appeal=0, extension=0):
    """Each student's final score, and the slip days that it took."""
    scores, used = {}, {}
    for n in CLASS:
        ucs = code(n) == SOLVED or (code(n) == HALF and not mended)
        earned = ucs + (code(n) != STUB) + mark(n) + (appeal if n == APPEAL else 0)
        days = days_late.get(PAIR[0] if n in PAIR else n, 0) - (extension if n == EXTENDED else 0)
        used[n] = min(days, slip_days[n])
        scores[n] = 0 if n == ABSENT else float(earned * Fraction(10 - (days - used[n]), 10))
    return scores, used


class Assignment(Class):
    """Only the first of the pair hands in."""

    def __init__(self, folder, course, number, days_late):
        super().__init__(folder, course)
        self.number = number
        self.times = {
            n: DUE + timedelta(days=days_late.get(n, 0), hours=-2)
            for n in CLASS
            if n not in (PAIR[1], ABSENT)
        }
        for n in self.times:
            self.hand_in(self.uploads(n))
        self.flags = self.sheets()

    def by_student(self, heading="score"):
        column = self.column(heading)
        assert len(column) == len(CLASS)
        return {n: column[self.id(n)] and float(column[self.id(n)]) for n in CLASS}

    def rerun(self, *more):
        done = self.command("batch", self.out, "-j", 1, *more)
        assert done.status == 0, done
        return done.out

    def changes(self):
        return [tuple(row.values()) for row in table(self.out / "changes.csv")]

    def filled(self, name, rows):
        text = io.StringIO()
        sheet = csv.DictWriter(text, rows[0])
        sheet.writeheader()
        students = {self.id(n): n for n in CLASS}
        for row in rows:
            sheet.writerow(row | {"points": float(mark(students[row["id"]])), "comment": "Clear."})
        return self.file(name, text.getvalue())

    def returned(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


class Canvas(Assignment):
    def id(self, n):
        return str(4800 + n)

    def uploads(self, n):
        late = "_LATE" if self.times[n] > DUE else ""
        start = f"{NAMES[n].replace(' ', '').lower()}{late}_{self.id(n)}_9{self.number}{n:02}"
        return {f"{start}1_search-1.py": code(n), f"{start}2_Report-2.PDF": f"%PDF {n}"}

    def sheets(self):
        export = f"Student,ID,Section,Project {self.number} (77)\nPoints Possible,,,7\n"
        export += "".join(f"{NAMES[n]},{self.id(n)},A,\n" for n in CLASS)
        late = "Student Name,Student ID,Assignment Name,Due Date,Submitted Date\n"
        late += f"{NAMES[0]},{self.id(0)},Quiz,2026-10-01,2026-10-09 10:00:00 UTC\n"
        late += "".join(
            f"{NAMES[n]},{self.id(n)},Project {self.number},2026-10-04,{time} UTC\n"
            for n, time in self.times.items()
            if time > DUE
        )
        export, late = self.file("export.csv", export), self.file("late.csv", late)
        column = f"Project {self.number}"
        return ["--roster", export, "--canvas", export, "--column", column, "--times", late]

    def entered(self):
        rows = table(self.out / "canvas.csv")[1:]
        return {int(row["ID"]) - 4800: float(row[f"Project {self.number} (77)"]) for row in rows}

    def sent_to(self, n):
        """As Canvas reads a name: the first number is the student, and the second the upload."""
        for name, text in self.returned().items():
            if [part for part in name.split("_") if part.isdigit()] == [
                self.id(n),
                f"9{self.number}{n:02}1",
            ]:
                assert all(line.startswith("#") for line in text.splitlines())
                return text
        return None


class Moodle(Assignment):
    def id(self, n):
        """Each assignment has numbers of its own, and these overlap."""
        return str(5500 + n + 7 * self.number)

    def uploads(self, n):
        folder = f"{NAMES[n]}_{self.id(n)}_assignsubmission_file"
        return {f"{folder}/search.py": code(n), f"{folder}/docs/REPORT.pdf": f"%PDF {n}"}

    def sheets(self):
        sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
        sheet += "Last modified (submission),Last modified (grade)\n"
        for n in CLASS:
            time = f"{self.times[n]:%A, %d %B %Y, %I:%M %p}" if n in self.times else "-"
            sheet += f'Participant {self.id(n)},{NAMES[n]},,,7.00,Yes,"{time}",-\n'
        path = self.file("worksheet.csv", sheet)
        return ["--roster", path, "--moodle", path]

    def entered(self):
        rows = table(self.out / "moodle.csv")
        return {n: float(row["Grade"]) for n, row in enumerate(rows) if row["Grade"]}

    def sent_to(self, n):
        return self.returned().get(f"{NAMES[n]}_{self.id(n)}_assignsubmission_file_/feedback.txt")


def handed_in(scores):
    return {n: score for n, score in scores.items() if n != ABSENT}


@pytest.mark.parametrize("System", [Canvas, Moodle])
def test_a_term(tmp_path, System):
    course = small_course(tmp_path / "course")
    write(
        course,
        {"ucs/detour.yaml": FAULTY, "course.yaml": (course / "course.yaml").read_text() + REPORT},
    )
    late = {PAIR[0]: 3, EXTENDED: 2, 7: 1, 9: 5}
    first = System(tmp_path / "one", course, 1, late)
    id = first.id
    policy = POLICY + f"groups: [[{id(PAIR[0])}, {id(PAIR[1])}]]\n"
    policy += f"extensions: {{{id(EXTENDED)}: 1 day}}\n"
    policy += f"slip_days: {{each: 3, spent: {{{id(PAIR[1])}: 2}}}}\n"
    slip_days = {n: 1 if n == PAIR[1] else 3 for n in CLASS}

    # The first grading. No one has a final score before their report is marked.
    first.run("--policy", first.file("policy.yaml", policy), *first.flags)
    assert first.by_student() == {n: 0 if n == ABSENT else "" for n in CLASS}
    assert list(first.column("status").values()).count("unmarked") == 29
    assert (first.entered(), first.returned()) == ({}, {})
    to_mark = table(first.out / "to_mark.csv")
    assert [row["id"] for row in to_mark] == [id(n) for n in first.times]
    for n, row in zip(first.times, to_mark, strict=True):
        assert (first.out / row["files"]).read_text() == f"%PDF {n}"

    # Two markers, one after the other.
    assert "Graded 0" in first.rerun("--marks", first.filled("a.csv", to_mark[:14]))
    assert table(first.out / "to_mark.csv") == to_mark[14:]
    first.rerun("--marks", first.filled("b.csv", to_mark[14:]))
    before, used = expected(late, slip_days, mended=False, extension=1)
    assert (first.by_student(), first.by_student("slip_days_used")) == (before, used)
    assert before[PAIR[0]] > before[PAIR[1]] > 0
    assert {change[4] for change in first.changes()} == {"mark"}

    # A faulty case is mended. A dry run shows what that will do.
    write(course, {"ucs/detour.yaml": DETOUR})
    scores, _ = expected(late, slip_days, extension=1)
    fell, written = [n for n in CLASS if scores[n] < before[n]], first.written()
    assert f"0 rose, {len(fell)} fell" in first.rerun("--dry-run")
    assert first.written() == written
    assert f"0 rose, {len(fell)} fell" in first.rerun()
    assert first.by_student() == scores
    assert [(i, q, float(old), float(new), why) for i, q, old, new, why in first.changes()] == [
        (id(n), *change, "case changed")
        for n in fell
        for change in (("ucs", 1, 0), ("final score", before[n], scores[n]))
    ]
    grades = Path("grades.csv")
    assert written[grades] in [path.read_bytes() for path in first.out.glob("history/*/grades.csv")]

    # An appeal.
    appeal = f"adjustments: {{{id(APPEAL)}: [{{question: ucs, points: 1, reason: Unclear.}}]}}"
    first.file("policy.yaml", policy + appeal)
    assert "1 rose, 0 fell" in first.rerun()
    scores, used = expected(late, slip_days, appeal=1, extension=1)
    assert (first.by_student(), first.entered()) == (scores, handed_in(scores))
    assert {(change[0], change[4]) for change in first.changes()} == {(id(APPEAL), "adjustment")}
    assert "Adjustment of +1 on ucs: Unclear. That makes 3.5 / 7" in first.sent_to(APPEAL)
    for words in (
        f"Id: {id(9)}",
        "Handed in: 2026-10-09 21:59 UTC",
        "Deadline: 2026-10-04 23:59 UTC",
        "Clear.",
        "Before adjustments: 6.5 / 7",
        "Late penalty of 20%. That makes 5.2 / 7",
    ):
        assert words in first.sent_to(9)

    # The second assignment, with the slip days that are left.
    late = {PAIR[0]: 1, 7: 3, 9: 1, 12: 4, EXTENDED: 2}
    second = System(tmp_path / "two", course, 2, late)
    policy = POLICY + f"groups: [[{second.id(PAIR[0])}, {second.id(PAIR[1])}]]\n"
    policy += "slip_days: {each: 3, spent: ../one/out/grades.csv}\n"
    marks = second.filled(
        "marks.csv",
        [
            {"id": second.id(n), "question": "report", "points": 0, "comment": ""}
            for n in second.times
        ],
    )
    second.run("--policy", second.file("policy.yaml", policy), "--marks", marks, *second.flags)
    left = {n: slip_days[n] - used[n] for n in CLASS}
    scores, used = expected(late, left)
    assert (second.by_student(), second.entered()) == (scores, handed_in(scores))
    assert second.by_student("slip_days_used") == used
    assert second.by_student("slip_days_earlier") == {n: 3 - left[n] for n in CLASS}
