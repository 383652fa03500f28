"""Read a folder's files, and write a file so that it is never seen half written."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

LEFTOVERS = ("~", ".bak", ".orig", ".pyc", ".rej", ".swp")


def folder_files(folder: Path) -> dict[str, bytes]:
    """Without caches, dotfiles and what editors leave behind."""
    files: dict[str, bytes] = {}
    for path in sorted(folder.glob("*")):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_file():
            if not path.name.endswith(LEFTOVERS):
                files[path.name] = path.read_bytes()
        elif not path.is_symlink():
            for name, data in folder_files(path).items():
                files[f"{path.name}/{name}"] = data
    return files


def belongs_to_tools(path: Path) -> bool:
    """Whether it is a folder such as `.git`, `__pycache__` or a virtual environment."""
    if not path.is_dir():
        return False
    return path.name.startswith((".", "__")) or (path / "pyvenv.cfg").exists()


def replace_file(
    path: Path, data: bytes | Iterable[bytes], draft_folder: Path | None = None
) -> None:
    """All at once, so that a kill leaves the old contents or the new. A link is replaced too.

    A kill may also leave a hidden draft, beside the file or else in `draft_folder`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = (draft_folder or path.parent) / f".{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a submission's or a course's files into a new folder."""
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        # An archive can hold names that no file can have here. No code could have opened those.
        unwritable = any(len(os.fsencode(part)) > 255 for part in name.split("/"))
        if unwritable or len(name) > 800 or (os.name == "nt" and set(name) & set('<>:"|?*')):
            continue
        with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
