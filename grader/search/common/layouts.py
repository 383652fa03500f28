"""Find and read a case's layout."""

from collections.abc import Sequence
from pathlib import Path

from grader.authoring import CourseError, Invalid, choose_from, read_text
from grader.worlds.maze import LayoutError, Maze


def read_layout(layout: str, folder: Path) -> Maze:
    """`layout` is a drawn maze, or the name of a `.lay` file in `folder`."""
    if "%" in layout or "\n" in layout.strip():
        try:
            return Maze(layout)
        except LayoutError as error:
            raise Invalid(f"In row {error.line} of the layout: {error}", "layout") from None
    name = layout.strip()
    for path in (folder / f"{name}.lay", folder / name):
        if path.is_file():
            return read_layout_file(path)
    known = sorted(path.stem for path in folder.glob("*.lay"))
    if known:
        fix = choose_from(name, known)
    else:
        fix = "Set `layouts` in the course file to its folder."
    raise Invalid(f"There is no layout '{name}' in {folder}. {fix}", "layout")


def read_layout_file(path: Path) -> Maze:
    try:
        return Maze(read_text(path))
    except LayoutError as error:
        raise CourseError.at(path, error.line, str(error)) from None


def find_layout(name: str, folders: Sequence[Path]) -> Maze:
    """`name` is a file, or the name of a layout in one of `folders`, in any letter case."""
    if Path(name).is_file():
        return read_layout_file(Path(name))
    known = {file.stem.lower(): file for one in folders for file in sorted(one.glob("*.lay"))}
    if found := known.get(name.lower().removesuffix(".lay")):
        return read_layout_file(found)
    raise CourseError(f"There is no file or layout '{name}'. {choose_from(name, known)}")
