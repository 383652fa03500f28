"""The files that a course provides, and a submission with those files put in.

`given` names them. They replace a submission's own copies wherever it is graded.
"""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import GIVEN_COPIES, own_folder
from grader.course.solutions import all_tested
from grader.files import belongs_to_tools, folder_files

# A worker's working folder holds 500 entries and 100 MB, and the student's files need room too.
MAX_FILES = 400
MAX_MB = 80


class Given(NamedTuple):
    """What a course gives. All paths are relative, and have forward slashes."""

    names: tuple[str, ...] = ()
    """The files and folders that `given` lists."""
    files: Mapping[str, bytes] = {}
    """The contents of each file, including those in the folders."""

    def replaces(self, path: str) -> bool:
        """Whether a submission's file or folder at this path gives way to the course's."""
        path = path.casefold()  # Some file systems cannot hold both Util.py and util.py.
        for name in self.names:
            name = name.casefold()
            if path == name or path.startswith(f"{name}/"):
                return True
            if name.endswith(".py") and path == f"{name.removesuffix('.py')}/__init__.py":
                return True  # An import would prefer this package to the course's file.
        return False


def given_by(course: Course[Any]) -> Given:
    """What a course gives, with what the courses that it takes questions from give."""
    names: list[str] = []
    files: dict[str, bytes] = {}
    for home in course.homes():
        for entry in home.settings.given:
            name = _relative_path(entry, home)
            names.append(name)
            for path, data in _read(name, home).items():
                if files.setdefault(path, data) != data:
                    message = (
                        f"This course gives {path}, and {course.path} gives or takes another file "
                        "of that name. Rename one of them, or make them the same."
                    )
                    raise CourseError.at(home.path, None, message)
    if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_MB * 2**20:
        message = f"`given` can hold at most {MAX_FILES} files and {MAX_MB} MB. Give less."
        raise CourseError.at(course.path, None, message)
    given = Given(tuple(dict.fromkeys(names)), files)
    if files:  # This reads every case.
        _refuse_tested_files(course, given)
    return given


def _refuse_tested_files(course: Course[Any], given: Given) -> None:
    for module, _ in all_tested(course):
        if given.replaces(f"{module}.py"):
            message = (
                f"`given` lists {module}.py, which a question tests. It would replace each "
                "student's work. Move what you give to a file of its own."
            )
            raise CourseError.at(course.path, None, message)


def _relative_path(entry: str, course: Course[Any]) -> str:
    path = PurePosixPath(entry.strip().replace("\\", "/"))
    if not path.parts or ".." in path.parts or PureWindowsPath(path).anchor:
        message = (
            f"`given` cannot list '{entry}'. Name a file or a folder inside `reference` or "
            "`student`, such as util.py or data/."
        )
        raise CourseError.at(course.path, None, message)
    return path.as_posix()


def _read(name: str, course: Course[Any]) -> dict[str, bytes]:
    folders = [
        course.path.parent / GIVEN_COPIES,
        course.reference,
        own_folder(course.path, "student"),
    ]
    for folder in folders:
        if folder is None:
            continue
        path = folder / name
        if path.is_file():
            return {name: path.read_bytes()}
        if inside := folder_files(path):
            return {f"{name}/{inner}": data for inner, data in inside.items()}
    message = (
        f"`given` lists '{name}', but neither `reference` nor `student` has a file of that name, "
        "or a folder with files in it. Write its path as it is inside one of those two folders."
    )
    raise CourseError.at(course.path, None, message)


@contextmanager
def with_given(folder: Path, given: Given, private: Collection[Path] = ()) -> Iterator[Path]:
    """The folder to run a submission from. The submission's own folder is never changed.

    It is a temporary copy without the `private` paths, unless the given files are in place already.
    """
    if _is_in_place(folder, given):
        yield folder
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        copy = Path(temporary, folder.name).resolve()
        copy.mkdir()
        # These come first, so that none is written through a link that the submission holds.
        for name, data in given.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
        _copy_the_rest(folder, copy, "", given, {*private, copy.parent})
        yield copy


def _is_in_place(folder: Path, given: Given) -> bool:
    found = set()
    for name in given.names:
        if (folder / name.removesuffix(".py") / "__init__.py").exists() and name.endswith(".py"):
            return False
        path = folder / name
        found |= {
            inner.relative_to(folder).as_posix()
            for inner in [path, *path.rglob("*")]
            if inner.is_file() and inner.parent.name != "__pycache__"
        }
    if found != given.files.keys():
        return False
    return all(_holds(folder, name, data) for name, data in given.files.items())


def _holds(folder: Path, name: str, data: bytes) -> bool:
    path = folder.resolve() / name
    if path.resolve() != path:  # A confined worker cannot follow a link out of the folder.
        return False
    return path.stat().st_size == len(data) and path.read_bytes() == data


def _copy_the_rest(source: Path, copy: Path, prefix: str, given: Given, private: set[Path]) -> None:
    """`prefix` is the path of `source` within the submission."""
    if not source.is_dir():
        return
    for path in source.iterdir():
        target = copy / path.name
        if path in private or given.replaces(prefix + path.name) or belongs_to_tools(path):
            continue
        if path.is_dir() and not path.is_symlink():
            target.mkdir(exist_ok=True)
            _copy_the_rest(path, target, f"{prefix}{path.name}/", given, private)
        elif path.is_file() and not target.exists():
            # A link stays a link, so that it shows the worker nothing that it could not read.
            if path.is_symlink():
                target.symlink_to(path.readlink())
            else:
                with suppress(PermissionError):  # The worker could not read it either.
                    shutil.copyfile(path, target)
