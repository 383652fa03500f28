"""Find and read a case's layout."""

from pathlib import Path

from grader.course.document import read_text
from grader.course.errors import CourseError, Invalid, choose_from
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
    fix = choose_from(name, known) if known else "Set `layouts` in the course file to its folder."
    raise Invalid(f"There is no layout '{name}' in {folder}. {fix}", "layout")


def read_layout_file(path: Path) -> Maze:
    try:
        return Maze(read_text(path))
    except LayoutError as error:
        raise CourseError.at(path, error.line, str(error)) from None
