"""The flags that a batch's folder was graded with. A rerun uses those that it leaves out."""

import json
import os
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.assignment import open_course
from grader.classroom.store import Store
from grader.classroom.tables import read_table
from grader.course.errors import CourseError
from grader.course.model import Seconds
from grader.course.packaged import packaged_courses
from grader.record import Result

FILE = "settings.json"
SHEETS = ("canvas", "moodle")
FLAGS = {
    "course": "course",
    "seed": "seed",
    "timeout": "timeout",
    "require-confinement": "require_confinement",
    "from": "system",
    "roster": "roster",
    "policy": "policy",
    "canvas": "canvas",
    "moodle": "moodle",
    "scale": "scale",
}
"""Each flag that is remembered, and its field."""


class FolderSettings(Struct, frozen=True):
    """None stands for a flag that was not given. On disk, paths are relative to the folder."""

    version: Literal[1] = 1
    course: str | None = None
    questions: tuple[str, ...] = ()
    """Those that the folder holds, or none for the whole course."""
    seed: int | None = None
    timeout: Seconds | None = None
    require_confinement: bool | None = None
    system: str | None = None
    roster: str | None = None
    policy: str | None = None
    canvas: str | None = None
    moodle: str | None = None
    columns: dict[str, str] = {}
    """The --column of each sheet."""
    scale: bool | None = None

    def paths(self) -> dict[str, str]:
        paths = {name: getattr(self, name) for name in ("roster", "policy", *SHEETS)}
        if self.course not in packaged_courses():
            paths["course"] = self.course
        return {name: path for name, path in paths.items() if path}


def save(store: Store, settings: FolderSettings) -> None:
    folder = store.folder.resolve()
    paths = {name: _relative(Path(path), folder) for name, path in settings.paths().items()}
    if "course" in paths:  # So that a folder is never taken for a packaged course of its name.
        paths["course"] = paths["course"] if "/" in paths["course"] else f"./{paths['course']}"
    # The standard library's encoder, as a path need not be UTF-8.
    text = json.dumps(msgspec.structs.asdict(settings) | paths, indent=2)
    store.write(FILE, text.encode() + b"\n")


def _relative(path: Path, folder: Path) -> str:
    path = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # It is on another drive.
        return path.as_posix()


def completed(
    store: Store, given: FolderSettings, forget: Collection[str], warnings: list[str]
) -> tuple[FolderSettings, list[str]]:
    """`given` with the folder's own settings in its gaps, and the words of the flags so added.

    The `questions` are the folder's, or those given if the folder is new.
    """
    left_out = {
        flag: field
        for flag, field in FLAGS.items()
        if getattr(given, field) is None and flag not in forget
    }
    own = _read(store.folder) or _inferred(store, left_out, warnings)
    if not own:
        return given, []
    taken = {flag: getattr(own, field) for flag, field in left_out.items()}
    taken = {flag: value for flag, value in taken.items() if value is not None}
    for flag, path in own.paths().items():
        if flag in taken and not os.path.exists(path):
            message = f"The folder's own --{flag} was {path}, which is no longer there."
            if flag not in SHEETS:  # Without it, grades would change.
                fix = f"Give --{flag} again, or --forget {flag} to do without it."
                raise CourseError.at(store.folder, None, f"{message} {fix}")
            warnings.append(message)
            del taken[flag]
    settings = replace(given, **{FLAGS[flag]: value for flag, value in taken.items()})
    words = [word for flag, value in taken.items() for word in _words(flag, value)]
    columns = {name: text for name, text in own.columns.items() if getattr(settings, name, None)}
    for name, text in columns.items():
        words += [] if name in given.columns else ["--column", text]
    return replace(settings, questions=own.questions, columns=columns | given.columns), words


def _words(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    return [f"--{flag}", str(value)]


def _read(folder: Path) -> FolderSettings | None:
    if not (folder / FILE).exists():
        return None
    try:
        data = json.loads((folder / FILE).read_bytes())
        settings = msgspec.convert(data, FolderSettings)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        message = f"It cannot be read ({error}). Delete it, and give all the flags again."
        raise CourseError.at(folder / FILE, None, message) from None
    paths = settings.paths().items()
    return replace(settings, **{name: os.path.normpath(folder.resolve() / p) for name, p in paths})


def _inferred(
    store: Store, left_out: Collection[str], warnings: list[str]
) -> FolderSettings | None:
    """What the results and grades tell of a folder that has no settings, as the first release's."""
    if not (result := _typical(store)):
        return None
    course = _packaged_course(result) if "course" in left_out else None
    lacking = [flag for flag in _files_used(store.folder) if flag in left_out]
    lacking += ["course"] if "course" in left_out and not course else []
    if lacking:
        raise CourseError.at(
            store.folder,
            None,
            f"It was graded with {' and '.join(f'--{flag}' for flag in lacking)}, but does not "
            "record the files. Give them once more, and they will be remembered. To do without "
            f"one, add for example --forget {lacking[0]}.",
        )
    if "timeout" in left_out:
        warnings.append(
            f"{store.folder} did not record its settings. If it was graded with --timeout, give "
            "that once more."
        )
    questions = tuple(question.id for question in result.questions)
    return FolderSettings(course=course, seed=result.seed, questions=questions)


def _typical(store: Store) -> Result | None:
    """A result with the commonest course, seed and questions. A few may be of earlier runs."""
    counts, examples = Counter[object](), dict[object, Result]()
    for path in sorted(store.folder.glob("results/*.json")):
        if stored := store.stored(path.stem):
            result = stored.result
            key = result.course, result.seed, tuple(question.id for question in result.questions)
            counts[key] += 1
            examples.setdefault(key, result)
    return examples[counts.most_common(1)[0][0]] if counts else None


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


def _files_used(folder: Path) -> list[str]:
    """The flags that left a trace in grades.csv."""
    rows = []
    with suppress(CourseError):
        table = read_table(folder / "grades.csv", ("id", "score", "max_score"))
        rows = [dict(zip(table.header, row, strict=True)) for row in table.rows]
    traces = {
        "policy": any(
            row.get("days_late")
            or row.get("score") != row.get("raw_score")
            or "Score set to" in (row.get("note") or "")
            for row in rows
        ),
        "roster": any(row.get("roster_id") for row in rows),
    }
    return [flag for flag, found in traces.items() if found]
