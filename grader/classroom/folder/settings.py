"""settings.json: the input and the flags of a batch's folder. A rerun uses those it leaves out."""

import json
import os
import secrets
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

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
OPPOSITES = {"require-confinement": ["--unconfined"], "scale": ["--no-scale"]}
SEED_BITS = 48
"""Too many to guess, and few enough for any reader of JSON."""


class FolderSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """None stands for a flag that was not given. On disk, paths are relative to the folder."""

    version: Literal[1] = 1
    input: str | None = None
    course: str | None = None
    questions: tuple[str, ...] = ()
    """Those that the folder holds, or none for the whole course."""
    seed: int | None = None
    """In a folder that has grades, None is the course's seed."""
    timeout: Seconds | None = None
    require_confinement: bool | None = None
    """It is False for --unconfined."""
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

    @property
    def confines(self) -> bool:
        """Whether a submission may run only under every protection."""
        return self.require_confinement is not False

    def paths(self) -> Iterator[tuple[str, str]]:
        """Each file or folder that the settings name, after its field."""
        fields = ["input", "roster", "policy", *SHEETS]
        if self.course not in packaged_courses():
            fields.append("course")
        for field in fields:
            if path := getattr(self, field):
                yield field, path
        for field in LISTS:
            for path in getattr(self, field):
                yield field, path

    def with_paths(self, change: Callable[[str], str]) -> "FolderSettings":
        changed: dict[str, object] = {field: change(path) for field, path in self.paths()}
        changed |= {field: tuple(map(change, getattr(self, field))) for field in LISTS}
        return replace(self, **changed)


def save(store: Store, settings: FolderSettings) -> None:
    folder = store.folder.resolve()
    saved = settings.with_paths(lambda path: _relative(Path(path), folder))
    if saved.course and settings.course not in packaged_courses() and "/" not in saved.course:
        saved = replace(saved, course=f"./{saved.course}")  # Or it may be taken for a packaged one.
    # The standard library's encoder, as a path need not be UTF-8.
    text = json.dumps(msgspec.structs.asdict(saved), indent=2)
    store.write(FILE, text.encode() + b"\n")


def _relative(path: Path, folder: Path) -> str:
    if path.name in ("", ".."):
        path = path.resolve()
    # A link keeps its name, so that it can be pointed at a newer file.
    path = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # It is on another drive.
        return path.as_posix()


def left_out(given: FolderSettings, forget: Collection[str]) -> list[str]:
    """The flags that a run takes from the folder."""
    return [
        flag
        for flag, field in FLAGS.items()
        if getattr(given, field) in (None, ()) and flag not in forget
    ]


def completed(
    store: Store, given: FolderSettings, own: FolderSettings, forget: Collection[str]
) -> FolderSettings:
    """`given`, with the folder's `own` settings in its gaps, and a private seed if it needs one."""
    taken = {FLAGS[flag]: getattr(own, FLAGS[flag]) for flag in left_out(given, forget)}
    if "marks" not in forget:  # The second marker's file must not push the first one's out.
        again = {Path(path).resolve() for path in given.marks}
        taken["marks"] = tuple(path for path in own.marks if Path(path).resolve() not in again)
    if taken.get("canvas") and not os.path.exists(taken["canvas"]):
        del taken["canvas"]  # No score depends on it, and an export is soon out of date.
    _check_still_there(store, replace(FolderSettings(), **taken))
    settings = replace(given, **taken)

    is_graded = any(store.folder.glob("results/*.json")) or (store.folder / "grades.csv").exists()
    if settings.seed is None and ("seed" in forget or not is_graded):
        settings = replace(settings, seed=secrets.randbits(SEED_BITS))

    # The column also tells this assignment's rows in a file of times.
    columns = {
        sheet: heading
        for sheet, heading in own.columns.items()
        if getattr(settings, sheet, None) or settings.times
    }
    return replace(
        settings,
        input=given.input or own.input,
        columns=columns | given.columns,
        marks=(*taken.get("marks", ()), *given.marks),
    )


def _check_still_there(store: Store, taken: FolderSettings) -> None:
    for flag, path in taken.paths():
        if os.path.exists(path):
            continue
        first = f"Give --{flag} again"
        if flag == "marks":
            first = "Put it back"
        message = (
            f"The folder's own --{flag} was {path}, which is no longer there. {first}, correct "
            f"{FILE}, or add --forget {flag} to do without it."
        )
        raise CourseError.at(store.folder, None, message)


def words_added(given: FolderSettings, used: FolderSettings) -> list[str]:
    """The part of the settings in use that came from the folder, as words of a command."""
    words = []
    if not given.input and used.input:
        words.append(used.input)
    if not given.questions:
        for question in used.questions:
            words += ["-q", question]
    for flag, field in FLAGS.items():
        value = getattr(used, field)
        if field in LISTS:
            for path in value:
                if path not in getattr(given, field):
                    words += [f"--{flag}", path]
        elif value is None or getattr(given, field) is not None:
            continue
        elif value is True:
            words.append(f"--{flag}")
        elif value is False:
            words += OPPOSITES.get(flag, [])
        else:
            words += [f"--{flag}", str(value)]
    headings = (used.columns[sheet] for sheet in used.columns if sheet not in given.columns)
    for heading in dict.fromkeys(headings):
        words += ["--column", heading]
    return words


def read(store: Store) -> FolderSettings | None:
    """The folder's own settings, with absolute paths."""
    path = store.folder / FILE
    if FILE in store.upgraded:
        text = store.upgraded[FILE].decode()
    elif path.exists():
        text = read_text(path)
    else:
        return None
    try:
        settings = _converted(json.loads(text), store)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        fix = "Correct it, or delete it and give all the flags again."
        raise CourseError.at(path, None, f"It cannot be read ({error}). {fix}") from None
    return settings.with_paths(lambda path: os.path.normpath(store.folder.resolve() / path))


def _converted(data: object, store: Store) -> FolderSettings:
    """The file may be written by hand, so one name will do for a list of them."""
    if not isinstance(data, dict):
        raise ValueError("it is not an object with keys")
    for name in (*LISTS, "questions"):
        if not data.get(name):
            data[name] = []
        elif isinstance(data[name], str):
            data[name] = [data[name]]
    if "seed" not in data and (result := store.sample()):
        data["seed"] = result.seed
    settings = msgspec.convert(data, FolderSettings, strict=False)
    if settings.system not in (None, "plain", *SYSTEMS):
        raise ValueError(f"`system` is not one of plain, {', '.join(SYSTEMS)}")
    return settings
