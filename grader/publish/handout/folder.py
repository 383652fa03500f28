"""Write files to a folder, or refresh them there, and lose nothing that someone else wrote."""

import glob
import hashlib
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


def write_folder(folder: Path, files: Files) -> Changes:
    before = _read_manifest(folder)
    after = {name: _checksum(data) for name, data in files.items()}
    found = {name: now for name in before | after if (now := _on_disk(folder, name))}
    kept = sorted(name for name in found if found[name] not in (before.get(name), after.get(name)))
    if clashes := [name for name in kept if not name.startswith(EDITABLE)]:
        more = ", ..." if len(clashes) > 5 else ""
        raise CourseError(
            f"{folder} holds files that were edited, or that the grader did not write: "
            f"{', '.join(clashes[:5])}{more}. Move them away, or choose "
            "a new folder. Nothing was written."
        )
    removed = sorted(found.keys() - after.keys() - set(kept))
    for name in removed:
        (folder / name).unlink()
        _tidy(folder, folder / name)
    for name, data in files.items():
        if name not in kept and found.get(name) != after[name]:
            replace_file(folder / name, data)
    manifest = msgspec.json.encode(Manifest(1, after), order="sorted")
    replace_file(folder / MANIFEST, msgspec.json.format(manifest) + b"\n")
    return Changes(kept, removed)


def _tidy(folder: Path, removed: Path) -> None:
    """Remove a file's bytecode and its emptied folders, which Python would take for packages."""
    cache = removed.parent / "__pycache__"
    with suppress(OSError):
        if removed.suffix == ".py" and cache.is_dir() and not cache.is_symlink():
            for path in cache.glob(f"{glob.escape(removed.stem)}.*.pyc"):
                path.unlink()
            cache.rmdir()
    with suppress(OSError):
        for parent in list(removed.relative_to(folder).parents)[:-1]:
            (folder / parent).rmdir()


def _read_manifest(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    if not path.is_file():
        return {}
    try:
        return msgspec.json.decode(path.read_bytes().decode("utf-8-sig"), type=Manifest).files
    except (ValueError, RecursionError) as error:
        message = f"It is damaged, or from a later release ({error}). Choose a new folder."
        raise CourseError.at(path, None, message) from None


def _on_disk(folder: Path, name: str) -> str | None:
    path = folder.resolve() / name
    if path.resolve() != path or not path.is_relative_to(folder.resolve()) or path.is_dir():
        return "a link, a folder, or a path that leads outside"
    return _checksum(path.read_bytes()) if path.exists() else None


def _checksum(data: bytes) -> str:
    # Git on Windows changes line ends, and that is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
