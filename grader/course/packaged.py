"""Where the courses that come with the grader are."""

from pathlib import Path

from grader.course.errors import CourseError

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parent
"""Holds `student` and `reference`: the checkout, or site-packages."""
DATA = PACKAGE / "packaged" if (PACKAGE / "packaged").is_dir() else ROOT
"""Holds `test_cases`, `layouts` and `docs`."""
GIVEN_COPIES = "_given"
"""The folder that holds the given files beside the course file of a hand-out or a package.

Such a copy of a course has no `reference`, and its `student` is the student's to edit.
"""


def packaged_courses() -> dict[str, Path]:
    packaged = {file.stem: file for file in sorted((DATA / "test_cases").glob("*.yaml"))}
    if "course" in packaged:
        packaged["default"] = packaged.pop("course")
    return packaged


def find_course(name: str | Path) -> Path:
    """The course file for a packaged course's name, a course file, or a folder that holds one."""
    path = Path(name)
    packaged = packaged_courses()
    if name in packaged:
        return packaged[str(name)]
    for candidate in (path, path / "course.yaml", path / "test_cases" / "course.yaml"):
        if candidate.is_file():
            return candidate
    raise CourseError(
        f"There is no course '{name}'. Give a course file, a folder that holds course.yaml, "
        f"or one of: {', '.join(packaged)}."
    )


def own_folder(course_file: Path, name: str) -> Path | None:
    """The file or folder of that name beside the course file, or one folder up."""
    folder = course_file.parent
    # A course that has its solutions beside it is whole, and what lies around it is not its own.
    paths = [folder / name]
    if folder.name == "test_cases" or not (folder / "reference").is_dir():
        paths.append(folder.parent / name)
    return next((path for path in paths if path.exists()), None)


def beside(course_file: Path, name: str, installed: Path = ROOT) -> Path:
    """The course's own file or folder of that name, or else the installed one."""
    return own_folder(course_file, name) or installed / name


def edited_copy(name: str) -> Path | None:
    """The course of that packaged name in the working folder, if the installed one differs."""
    file = Path("test_cases", "course.yaml" if name == "default" else f"{name}.yaml")
    if not (file.is_file() and (DATA / file).is_file()) or Path.cwd().resolve() == DATA:
        return None
    return file if _contents(Path()) != _contents(DATA) else None


def is_in_course() -> bool:
    """Whether the working folder holds a course file other than the installed one."""
    file = Path("course.yaml")
    other = file.is_file() and file.resolve().parent != DATA / "test_cases"
    return other and b"questions" in file.read_bytes().lower()


def _contents(root: Path) -> dict[Path, bytes]:
    paths = [*(root / "test_cases").rglob("*.y*ml"), *(root / "layouts").rglob("[!.]*")]
    paths += (root / "test_cases").rglob("*.py")  # Plug-ins.
    paths += (root / "test_cases").rglob("*.md")
    return {p.relative_to(root): p.read_bytes().replace(b"\r", b"") for p in paths if p.is_file()}
