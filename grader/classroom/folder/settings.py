"""settings.json: the input and the flags of a batch's folder. A rerun uses those it leaves out."""

import json
import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.folder.upgrade import files_used, packaged_course, typical_result
from grader.classroom.intake.systems import SYSTEMS
from grader.classroom.store import Store
from grader.course.document import read_text
from grader.course.errors import CourseError
from grader.course.model import Seconds
from grader.course.packaged import packaged_courses

FILE = "settings.json"
SHEETS = ("canvas", "moodle")
LISTS = ("marks", "times")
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
    "marks": "marks",
    "times": "times",
    "before-deadline": "before_deadline",
}
"""Each flag that is remembered, and its field."""


class FolderSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """None stands for a flag that was not given. On disk, paths are relative to the folder."""

    version: Literal[1] = 1
    input: str | None = None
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
    marks: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    before_deadline: bool | None = None

    def paths(self) -> Iterator[tuple[str, str]]:
        """Each with its field."""
        for name in self._path_fields():
            value = getattr(self, name)
            yield from ((name, path) for path in ((value,) if name not in LISTS else value) if path)

    def with_paths(self, change: Callable[[str], str]) -> "FolderSettings":
        changed: dict[str, object] = {name: change(path) for name, path in self.paths()}
        changed |= {name: tuple(map(change, getattr(self, name))) for name in LISTS}
        return replace(self, **changed)

    def _path_fields(self) -> list[str]:
        course = [] if self.course in packaged_courses() else ["course"]
        return ["input", *course, "roster", "policy", *SHEETS, *LISTS]


def save(store: Store, settings: FolderSettings) -> None:
    folder = store.folder.resolve()
    saved = settings.with_paths(lambda path: _relative(Path(path), folder))
    if saved.course and settings.course not in packaged_courses() and "/" not in saved.course:
        saved = replace(saved, course=f"./{saved.course}")  # Or it may be taken for a packaged one.
    # The standard library's encoder, as a path need not be UTF-8.
    text = json.dumps(msgspec.structs.asdict(saved), indent=2)
    store.write(FILE, text.encode() + b"\n")


def _relative(path: Path, folder: Path) -> str:
    path = path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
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
        if getattr(given, field) in (None, ()) and flag not in forget
    }
    own = _read(store.folder) or _inferred(store, left_out, warnings)
    if not own:
        return given, []
    taken = {flag: getattr(own, field) for flag, field in left_out.items()}
    if "marks" not in forget:  # The second marker's file must not push the first one's out.
        again = {Path(path).resolve() for path in given.marks}
        taken["marks"] = tuple(path for path in own.marks if Path(path).resolve() not in again)
    taken = {flag: value for flag, value in taken.items() if value not in (None, ())}
    for flag, path in own.paths():
        if flag in taken and not os.path.exists(path):
            message = f"The folder's own --{flag} was {path}, which is no longer there."
            if flag not in SHEETS:  # Without it, grades would change.
                first = "Put it back" if flag == "marks" else f"Give --{flag} again"
                fix = f"{first}, correct {FILE}, or add --forget {flag} to do without it."
                raise CourseError.at(store.folder, None, f"{message} {fix}")
            warnings.append(message)
            del taken[flag]
    settings = replace(given, **{FLAGS[flag]: value for flag, value in taken.items()})
    words = [word for flag, value in taken.items() for word in _words(flag, value)]
    # The column also tells this assignment's rows in a file of times.
    columns = {
        n: text for n, text in own.columns.items() if getattr(settings, n, None) or settings.times
    }
    for text in dict.fromkeys(text for name, text in columns.items() if name not in given.columns):
        words += ["--column", text]
    return replace(
        settings,
        input=given.input or own.input,
        questions=own.questions,
        columns=columns | given.columns,
        marks=(*taken.get("marks", ()), *given.marks),
    ), words


def _words(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    values = value if isinstance(value, tuple) else (value,)
    return [word for one in values for word in (f"--{flag}", str(one))]


def _read(folder: Path) -> FolderSettings | None:
    if not (folder / FILE).exists():
        return None
    try:
        data = json.loads(read_text(folder / FILE))
        for name in (*LISTS, "questions") if isinstance(data, dict) else ():
            if isinstance(value := data.get(name), str | None):
                data[name] = [value] if value else []
        settings = msgspec.convert(data, FolderSettings, strict=False)
        if settings.system not in (None, "plain", *SYSTEMS):
            raise ValueError(f"`system` is not one of plain, {', '.join(SYSTEMS)}")
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        message = (
            f"It cannot be read ({error}). Correct it, or delete it and give all the flags again."
        )
        raise CourseError.at(folder / FILE, None, message) from None
    return settings.with_paths(lambda path: os.path.normpath(folder.resolve() / path))


def _inferred(
    store: Store, left_out: Collection[str], warnings: list[str]
) -> FolderSettings | None:
    """What the results and grades tell of a folder that has no settings, as the first release's."""
    if not (result := typical_result(store)):
        return None
    course = packaged_course(result) if "course" in left_out else None
    lacking = [flag for flag in files_used(store.folder) if flag in left_out]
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
