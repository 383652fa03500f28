"""Write files to a folder, or refresh them there, and lose nothing that someone else wrote."""

import glob
import hashlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from grader.course.errors import CourseError
from grader.files import replace_file
from grader.publish.handout import Files

MANIFEST = ".grader-files.json"
EDITABLE = ("student/", "docs/", "README.md", ".git")
"""An edit to these is kept. An edit to any other file would change the grading, and is refused."""


class Manifest(msgspec.Struct):
    """The checksum of each file as it was written. A file that still has it is safe to replace."""

    version: Literal[1]
    files: dict[str, str]


class Changes(NamedTuple):
    kept: list[str]
    removed: list[str]


def write_folder(folder: Path, files: Files, fixed: Collection[str] = ()) -> Changes:
    """An edit to one of the `fixed` files is refused, wherever it lies."""
    before = read_manifest(folder)
    after = {name: _checksum(data) for name, data in files.items()}
    real_folder = folder.resolve()
    found = {name: now for name in before | after if (now := _on_disk(real_folder, name))}
    edited = sorted(
        name for name in found if found[name] not in (before.get(name), after.get(name))
    )
    _refuse(folder, [name for name in edited if name in fixed or not name.startswith(EDITABLE)])
    removed = sorted(found.keys() - after.keys() - set(edited))
    for name in removed:
        (folder / name).unlink()
        _remove_bytecode(folder / name)
        _remove_empty_folders(folder, name)
    for name, data in files.items():
        if name not in edited and found.get(name) != after[name]:
            replace_file(folder / name, data)
        if name.startswith("student/"):  # Its bytecode may be that of a solution that was tried.
            _remove_bytecode(folder / name)
    manifest = msgspec.json.encode(Manifest(1, after), order="sorted")
    replace_file(folder / MANIFEST, msgspec.json.format(manifest) + b"\n")
    return Changes(edited, removed)


def read_manifest(folder: Path) -> dict[str, str]:
    """The checksums of the files that were last written to the folder, by name."""
    path = folder / MANIFEST
    if not path.is_file():
        return {}
    try:
        return msgspec.json.decode(path.read_bytes().decode("utf-8-sig"), type=Manifest).files
    except (ValueError, RecursionError) as error:
        message = f"It is damaged, or from a later release ({error}). Choose a new folder."
        raise CourseError.at(path, None, message) from None


def is_as_written(name: str, data: bytes, manifest: dict[str, str]) -> bool:
    """Whether the grader wrote this file, and no one has changed it since."""
    return manifest.get(name) == _checksum(data)


def _refuse(folder: Path, names: list[str]) -> None:
    if not names:
        return
    listed = ", ".join(names[:5])
    if len(names) > 5:
        listed += ", ..."
    raise CourseError(
        f"{folder} holds files that were edited, or that the grader did not write: {listed}. "
        "Move them away, or choose a new folder. Nothing was written."
    )


def _remove_bytecode(path: Path) -> None:
    cache = path.parent / "__pycache__"
    with suppress(OSError):
        if path.suffix == ".py" and cache.is_dir() and not cache.is_symlink():
            for compiled in cache.glob(f"{glob.escape(path.stem)}.*.pyc"):
                compiled.unlink()
            cache.rmdir()


def _remove_empty_folders(folder: Path, removed: str) -> None:
    """Python would take an empty folder for a package."""
    with suppress(OSError):
        for parent in list(Path(removed).parents)[:-1]:
            (folder / parent).rmdir()


def _on_disk(real_folder: Path, name: str) -> str | None:
    """The checksum of the file that is there now, if there is one."""
    path = real_folder / name
    if path.resolve() != path or not path.is_relative_to(real_folder) or path.is_dir():
        return "a link, a folder, or a path that leads outside"
    if not path.exists():
        return None
    return _checksum(path.read_bytes())


def _checksum(data: bytes) -> str:
    # Git on Windows changes line ends, and that is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
