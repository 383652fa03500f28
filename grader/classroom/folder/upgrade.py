"""What the results and grades tell of a folder that has no settings, as the first release's."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from grader.assignment import open_course
from grader.classroom.store import Store
from grader.classroom.tables import read_table
from grader.course.errors import CourseError
from grader.course.packaged import packaged_courses
from grader.record import Result


def typical_result(store: Store) -> Result | None:
    """A result with the commonest course, seed and questions. A few may be of earlier runs."""
    counts, examples = Counter[object](), dict[object, Result]()
    for path in sorted(store.folder.glob("results/*.json")):
        if stored := store.stored(path.stem):
            result = stored.result
            key = result.course, result.seed, tuple(question.id for question in result.questions)
            counts[key] += 1
            examples.setdefault(key, result)
    return examples[counts.most_common(1)[0][0]] if counts else None


def packaged_course(result: Result) -> str | None:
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


def files_used(folder: Path) -> list[str]:
    """The flags that left a trace in grades.csv."""
    rows = []
    with suppress(CourseError):
        rows = read_table(folder / "grades.csv", ("id", "score", "max_score")).records()
    results = (path.read_bytes() for path in folder.glob("results/*.json") if path.is_file())
    traces = {
        "policy": any(
            row.get("days_late")
            or row.get("score") != row.get("raw_score")
            or "Score set to" in (row.get("note") or "")
            for row in rows
        ),
        "marks": any(b'"marked":true' in data for data in results),
        "roster": any(row.get("roster_id") for row in rows),
    }
    return [flag for flag, found in traces.items() if found]
