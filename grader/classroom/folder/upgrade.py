"""Bring a folder that an earlier release wrote up to date. No other code asks how old a file is.

The first release wrote no settings and no ledger, and one fingerprint for a whole result. The
second wrote version 1 of the ledger. Neither kept a record of its files, so the store moves each
to history/ when it replaces it.
"""

import json
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from grader.assignment import open_course
from grader.classroom.folder import settings
from grader.classroom.gradebook.history import FINAL, LEDGER, NO_WORK, VERSION
from grader.classroom.gradebook.rows import COLUMNS, LATE_COLUMNS
from grader.classroom.store import UNKNOWN, Stamp, Store, stamped
from grader.classroom.tables import parse_number, read_table
from grader.course.errors import CourseError
from grader.course.packaged import packaged_courses
from grader.record import Result

Json = dict[str, Any]


def upgrade(store: Store, left_out: Collection[str]) -> None:
    """Have the store read each old file in today's form. Nothing is written until the run does.

    `left_out` are the flags that this run takes from the folder. A lost ledger or a lost
    settings.json is made anew in the same way as one that was never written.
    """
    # The ledger is written last, so it vouches for the rest. Its keys are sorted.
    if not store.ends_with(LEDGER, f'"version":{VERSION}}}\n'.encode()):
        _upgrade_results(store)
        if ledger := _upgraded_ledger(_json(store, LEDGER)) or _ledger_from_grades(store):
            store.upgraded[LEDGER] = json.dumps(ledger).encode()
    if not store.read(settings.FILE) and (result := _typical_result(store)):
        store.upgraded[settings.FILE] = json.dumps(_settings(store, result, left_out)).encode()


def _json(store: Store, name: str) -> Json:
    """The file's keys, or none if it is missing or damaged."""
    with suppress(ValueError, RecursionError):
        data = json.loads(store.read(name) or b"")
        if isinstance(data, dict):
            return data
    return {}


def _upgrade_results(store: Store) -> None:
    for path in store.folder.glob("results/*.json"):
        name = f"results/{path.name}"
        data = _json(store, name)
        if data.get("status") != "graded" or data.get("fingerprints") is not None:
            continue
        with suppress(KeyError, TypeError):  # A damaged result is graded again.
            fingerprints = {question["id"]: UNKNOWN for question in data["questions"]}
            stamp = Stamp("graded", UNKNOWN, fingerprints)
            store.upgraded[name] = stamped(path.read_bytes(), stamp)


def _upgraded_ledger(ledger: Json) -> Json:
    """Version 1 had no `uploads`, and made two of its digests in another way."""
    if ledger.get("version") == VERSION:  # An editor or git has changed only its spacing.
        return ledger
    uploads = {}
    try:
        for id, standing in ledger["students"].items():
            for score in standing.values():
                basis = score["basis"]
                basis.pop("case changed", None)
                basis.pop("settings changed", None)
                if basis.get("new upload", "True") not in ("True", "False", *NO_WORK):
                    uploads[id] = basis["group"]
    except (KeyError, TypeError, AttributeError):
        return {}
    return ledger | {"version": VERSION, "uploads": uploads}


def _ledger_from_grades(store: Store) -> Json:
    """It has the scores of the last run, but not what they depended on."""
    rows = _grades(store)
    if not rows:
        return {}
    students = {}
    for row in rows:
        cells = {
            heading.removeprefix("question "): cell
            for heading, cell in row.items()
            if heading not in COLUMNS + LATE_COLUMNS
        }
        cells[FINAL] = row.get("score", "")
        students[row["id"]] = {name: {"points": parse_number(cells[name])} for name in cells}
    # A group's work is under one member's id, and grades.csv does not say whose.
    uploads = {
        row["id"]: row["id"]
        for row in rows
        if row.get("status") == "graded" and "work of the group" not in row.get("note", "")
    }
    return {"version": VERSION, "students": students, "uploads": uploads}


def _grades(store: Store) -> list[dict[str, str]]:
    try:
        rows = read_table(store.folder / "grades.csv", ("id", "score", "max_score")).records()
    except CourseError:
        return []
    return [row for row in rows if row.get("id")]


def _typical_result(store: Store) -> Result | None:
    """A result with the commonest course, seed and questions. A few may be of earlier runs."""
    counts = Counter[object]()
    examples: dict[object, Result] = {}
    for result, _ in store.results():
        key = result.course, result.seed, tuple(question.id for question in result.questions)
        counts[key] += 1
        examples.setdefault(key, result)
    if not counts:
        return None
    return examples[counts.most_common(1)[0][0]]


def _settings(store: Store, result: Result, left_out: Collection[str]) -> Json:
    """What a result tells of the settings. The files that were used must be given once more."""
    lacking = [flag for flag in _files_used(store) if flag in left_out]
    course = None
    if "course" in left_out:
        course = _packaged_course(result)
        if not course:
            lacking.append("course")
    if lacking:
        flags = " and ".join(f"--{flag}" for flag in lacking)
        message = (
            f"It was graded with {flags}, but does not record the files. Give them once more, "
            "with any --timeout that you used, and they will be remembered. To do without one, "
            f"add for example --forget {lacking[0]}."
        )
        raise CourseError.at(store.folder, None, message)
    questions = [question.id for question in result.questions]
    return {"course": course, "seed": result.seed, "questions": questions}


def _packaged_course(result: Result) -> str | None:
    for name in packaged_courses():
        course = open_course(name)
        worth = {question.id: question.worth for question in course.questions}
        cases = {file.id for files in course.files.values() for file in files}
        if (
            course.settings.title == result.course
            and all(worth.get(question.id) == question.max_score for question in result.questions)
            and all(case.id in cases for case in result.cases)
        ):
            return name
    return None


def _files_used(store: Store) -> list[str]:
    """The flags that left a trace in the grades or the results."""
    rows = _grades(store)
    traces = {
        "policy": any(map(_shows_a_policy, rows)),
        "marks": any(q.marked for result, _ in store.results() for q in result.questions),
        "roster": any(row.get("roster_id") for row in rows),
    }
    return [flag for flag, found in traces.items() if found]


def _shows_a_policy(row: dict[str, str]) -> bool:
    if row.get("days_late") or row.get("score") != row.get("raw_score"):
        return True
    return "Score set to" in row.get("note", "")
