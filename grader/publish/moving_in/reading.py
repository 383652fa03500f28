"""Read the folder or the zip that a course is made from. Nothing in it is changed or run."""

import os
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath

from grader.course.errors import CourseError
from grader.files import LEFTOVERS
from grader.publish.handout import Files

MAX_FILES = 20_000
MAX_MB = 200
OF_EXERCISM = (".meta", ".docs")
OF_TOOLS = ("__pycache__", "__MACOSX", "node_modules")


def read_source(path: Path) -> Files:
    """Its files by their paths, without those of tools."""
    try:
        if path.is_dir():
            return _read_folder(path)
        return _read_zip(path)
    except OSError as error:
        raise CourseError.at(path, None, f"It cannot be read: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        message = "It is neither a folder nor a zip that can be read. Name the tests' folder."
        raise CourseError.at(path, None, message) from None


def inside(files: Files, folder: str) -> Files:
    """The files in this folder, by their paths from it. The top folder is the empty string."""
    if not folder:
        return dict(files)
    start = f"{folder}/"
    return {name[len(start) :]: data for name, data in files.items() if name.startswith(start)}


def top_of(name: str) -> str:
    """The module or the folder that a path starts with."""
    return name.partition("/")[0].removesuffix(".py")


def _read_folder(top: Path) -> Files:
    paths = []
    for folder, inner, names in os.walk(top):
        here = Path(folder)
        inner[:] = [n for n in inner if _is_wanted(n) and not (here / n / "pyvenv.cfg").exists()]
        paths += [here / name for name in names if _is_wanted(name) and (here / name).is_file()]
        _check_size(top, len(paths), 0)
    _check_size(top, len(paths), sum(path.stat().st_size for path in paths))
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in sorted(paths)}


def _read_zip(path: Path) -> Files:
    files = {}
    with zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        _check_size(path, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            name = PurePosixPath(entry.filename.replace("\\", "/"))
            if ".." in name.parts or PureWindowsPath(name).anchor:
                message = f"Its file {entry.filename!r} would lie outside it. Make the zip again."
                raise CourseError.at(path, None, message)
            if name.parts and all(map(_is_wanted, name.parts)):
                files[name.as_posix()] = archive.read(entry)
    return dict(sorted(files.items()))


def _is_wanted(name: str) -> bool:
    if name in OF_EXERCISM:
        return True
    return not (name.startswith(".") or name in OF_TOOLS or name.endswith(LEFTOVERS))


def _check_size(path: Path, count: int, size: int) -> None:
    if count > MAX_FILES or size > MAX_MB * 2**20:
        message = f"It has more than {MAX_FILES} files or {MAX_MB} MB. Name only the tests' folder."
        raise CourseError.at(path, None, message)
