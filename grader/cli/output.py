"""Write to the terminal and to files."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from grader.files import replace_file


def say(text: str, error: bool = False) -> None:
    click.echo(text, err=error, color=False if os.environ.get("NO_COLOR") else None)


def status_line(text: str) -> None:
    """Replace the line of progress. Empty text clears it, and a pipe gets none."""
    if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        click.echo(f"\r{text[:78]:<78}\r", err=True, nl=False)


def clear_file(path: Path) -> None:
    """Remove a file, or at least empty it. A link stays, since it may be /dev/stdout."""
    with suppress(OSError):  # Writing the new file reports what is wrong with the place.
        if path.is_file():
            if not path.is_symlink():
                with suppress(OSError):
                    path.unlink()
            if path.exists():
                path.write_bytes(b"")


def write_file(path: Path, data: bytes) -> None:
    """A link, a device or a file that cannot be replaced is written in place."""
    with suppress(OSError):
        if not path.is_symlink() and (path.is_file() or not path.exists()):
            replace_file(path, data)
            return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. Choose another place."
        raise click.UsageError(message) from None


def terminal_size(columns: int, rows: int) -> tuple[int, int]:
    """The given size if it is not known. Python 3.10 passes on a terminal's claim to have none."""
    size = shutil.get_terminal_size((columns, rows))
    return size.columns or columns, size.lines or rows
