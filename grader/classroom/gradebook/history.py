"""What changed since the last finished run, and why. Every earlier grades.csv is kept.

The ledger is written last. So a run that is stopped anywhere leaves the next to find the same changes.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from grader.classroom.digests import short_digest
from grader.classroom.gradebook.marks import Record
from grader.classroom.gradebook.rows import Row
from grader.classroom.holds import Hold
from grader.classroom.roster.students import Student
from grader.classroom.running.fingerprints import causes_of
from grader.classroom.store import Stamp, Store
from grader.classroom.tables import as_written, to_csv
from grader.record import QuestionResult, Result, points

LEDGER = "history/ledger.json"
VERSION = 2
NO_WORK = ("missing", "empty", "corrupt", "oversized")
FINAL = "final score"
"""In the column `question`. No question's id has a space."""
UNRECORDED = "not recorded by the earlier run"
TIMED_WORK = "timed work"
"""In the basis of a final score, the work that a listed hand-in time was given for."""
OLD_TIME = Hold(
    "The work has changed since the last run, but its hand-in time has not.",
    "Give a fresh worksheet with --moodle, or a fresh file with --times.",
)


class Score(Struct):
    points: float | None
    basis: dict[str, str] = {}
    """A digest of each thing that it depends on, under the cause that a change there stands for."""


Standing = dict[str, Score]
"""Of each question, and the final score."""


class Ledger(Struct):
    version: int = VERSION
    students: dict[str, Standing] = {}
    marking: Record = {}
    uploads: dict[str, str] = {}
    """The id of the work that each student was graded on."""
    attempts: dict[str, float] = {}
    """By the id in the download, the time or the number of the latest upload that was graded."""
    deadline: str = ""


class Change(NamedTuple):
    id: str
    question: str
    before: float | None
    after: float | None
    cause: str


def standing(row: Row, result: Result, stamp: Stamp) -> Standing:
    """A student's points, each with all that it depends on."""
    scores = {
        question.id: Score(row.counted[question.id], _basis(row, question, stamp))
        for question in result.questions
    }
    student = row.student
    late = student.lateness
    basis = {
        "adjustment": str([a.points for a in student.adjustments if not a.question]),
        "policy: override": str(student.override and student.override.score),
        "policy: dropped": str(sorted(student.dropped)),
        "penalty": str(late.percent),
        "hand-in time": _time(student),
        "policy: deadline or extension": str(late.due and late.due.timestamp()),
        "policy: slip days": short_digest(student.slip_account and student.slip_account.left),
    }
    if any(hold.cause == OLD_TIME.cause for hold in row.holds):
        basis[TIMED_WORK] = "unknown"  # It differs from any work, so the hold lasts.
    elif student.timed_work and not row.holds:  # Staff edit held work, to settle its hold.
        basis[TIMED_WORK] = student.timed_work
    return scores | {FINAL: Score(row.score, basis)}


def held_for_old_time(student: Student, earlier: Ledger) -> Student:
    """The same student, held if a new download came without a new file of times."""
    before = earlier.students.get(as_written(student.handin.id), {}).get(FINAL)
    if not student.timed_work or not before or before.basis.get("hand-in time") != _time(student):
        return student
    if before.basis.get(TIMED_WORK) in (None, student.timed_work):
        return student
    return student.doubting([OLD_TIME])


def _time(student: Student) -> str:
    submitted = student.lateness.submitted
    return f"{submitted and submitted.timestamp()} {student.handin.late}"


def _basis(row: Row, question: QuestionResult, stamp: Stamp) -> dict[str, str]:
    student = row.student
    basis = {
        "group": student.work_id,
        "run failed": str(row.status == "regrade"),
        "held": str(bool(row.holds)),
        "adjustment": str([a.points for a in student.adjustments if a.question == question.id]),
        "policy: dropped": str(question.id in student.dropped),
    }
    if question.manual:
        basis["mark"] = f"{question.marked} {question.score}"
        basis["points changed"] = str(question.max_score)
        basis["new upload"] = str(row.status == "missing")
    else:
        basis["new upload"] = stamp.fingerprint[:16] or stamp.status
        basis |= causes_of(stamp.fingerprints.get(question.id, ""))
    return basis


def read_ledger(store: Store) -> Ledger | None:
    """What the last finished run left, if there was one."""
    try:
        return msgspec.convert(json.loads(store.read(LEDGER) or b""), Ledger)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return None


def changes(earlier: Ledger | None, now: Mapping[str, Standing]) -> list[Change]:
    """The rows of changes.csv."""
    if not earlier:
        return []
    found: list[Change] = []
    current = {as_written(id): id for id in now}
    for key in sorted({*earlier.students, *current}):
        before = earlier.students.get(key, {})
        id = current.get(key)
        if id is None:
            found.append(Change(key, FINAL, _points(before, FINAL), None, "no longer in the class"))
        elif before:
            found += _compared(id, before, now[id])
        else:
            found.append(Change(id, FINAL, None, now[id][FINAL].points, _arrival(key, now[id])))
    return found


def _arrival(id: str, standing: Standing) -> str:
    """Why a student has a row who had none."""
    basis = next(iter(standing.values())).basis
    if basis.get("new upload") in ("missing", "True"):
        return "new in the roster"
    if as_written(basis.get("group", id)) == id:
        return "new upload"
    return "group"


def _compared(id: str, before: Standing, after: Standing) -> Iterator[Change]:
    causes: list[str] = []
    for question in dict.fromkeys([*after, *before]):
        old = _points(before, question)
        new = _points(after, question)
        if question != FINAL and old != new:
            own = _causes(before.get(question), after.get(question))
            causes += own
            yield Change(id, question, old, new, "; ".join(own))
    old = _points(before, FINAL)
    new = _points(after, FINAL)
    if old != new:
        causes += _final_causes(before[FINAL], after[FINAL])
        yield Change(id, FINAL, old, new, "; ".join(dict.fromkeys(causes)) or "graded again")


def _causes(before: Score | None, after: Score | None) -> list[str]:
    """Why a question's points changed."""
    if not before:
        return ["question added"]
    if not after:
        return ["question removed"]
    if after.basis["held"] == "True":
        return ["held"]
    if not before.basis:
        return [UNRECORDED]
    differing = _differing(before, after)
    # Each of these explains the others.
    if "held" in differing:
        return ["hold settled"]
    if "policy: dropped" in differing:
        return ["policy: dropped"]
    if before.basis.get("run failed") == "True":
        return ["graded again"]
    for cause in ("run failed", "group"):
        if cause in differing:
            return [cause]
    if "mark" in differing and {"new upload", "points changed"} & {*differing}:
        differing.remove("mark")
    return differing or ["graded again"]


def _final_causes(before: Score, after: Score) -> list[str]:
    """Beyond those of the questions."""
    if not before.basis:
        return [UNRECORDED]
    differing = _differing(before, after)
    direct = [c for c in differing if c in ("adjustment", "policy: override", "policy: dropped")]
    if "penalty" not in differing or "policy: override" in differing:
        return direct
    indirect = [cause for cause in differing if cause not in (*direct, "penalty", TIMED_WORK)]
    return direct + (indirect or ["policy: late penalty"])


def _differing(before: Score, after: Score) -> list[str]:
    return [cause for cause, now in after.basis.items() if before.basis.get(cause, now) != now]


def _points(standing: Standing, question: str) -> float | None:
    value = standing.get(question, Score(None)).points
    if value is None:
        return None
    return points(value)


def summed_up(found: Sequence[Change]) -> str:
    finals = [(change.before, change.after) for change in found if change.question == FINAL]
    moves = [new - old for old, new in finals if old is not None and new is not None]
    words = [f"{sum(m > 0 for m in moves):,} rose", f"{sum(m < 0 for m in moves):,} fell"]
    if gained := sum(old is None and new is not None for old, new in finals):
        words.append(f"{gained:,} had none before")
    if lost := sum(old is not None and new is None for old, new in finals):
        words.append(f"{lost:,} now without one")
    return f"Final scores: {', '.join(words)}."


def write_grades(store: Store, grades: bytes, found: Sequence[Change]) -> None:
    """Nothing is replaced before history/ has a copy of it, and of what replaces it."""
    table = to_csv([Change._fields, *found], prose=False)
    folders = [path for path in store.folder.glob("history/*") if path.name.isdecimal()]
    numbers = sorted((int(p.name) for p in folders if (p / "grades.csv").exists()), reverse=True)
    last = max(numbers, default=0)

    def kept(number: int) -> bytes | None:
        return store.read(f"history/{number:03}/grades.csv")

    if (old := store.read("grades.csv")) and not any(kept(number) == old for number in numbers):
        last += 1
        store.write(f"history/{last:03}/grades.csv", old)
    if kept(last) != grades:
        store.write(f"history/{last + 1:03}/changes.csv", table)
        store.write(f"history/{last + 1:03}/grades.csv", grades)
    store.write("changes.csv", table)
    store.write("grades.csv", grades)


def write_ledger(store: Store, ledger: Ledger) -> None:
    students = {as_written(id): standing for id, standing in ledger.students.items()}
    ledger = msgspec.structs.replace(ledger, students=students)
    # The standard library's encoder, as an id need not be UTF-8.
    text = json.dumps(ledger, separators=(",", ":"), sort_keys=True, default=msgspec.structs.asdict)
    store.write(LEDGER, text.encode() + b"\n")
