"""Where the grader runs as root, keep the cases and the results from workers without Landlock."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

from grader.runner.launch import use_zygote

NOBODY = 65534
PR_CAPBSET_DROP = 24
PR_SET_SECUREBITS = 28
NOROOT_AND_LOCKED = 3


def all_but(files: list[Path], folder: Path) -> tuple[list[Path], list[Path]]:
    """The paths to leave open and those to close, so that only these files of a folder are read."""
    if not (inside := [file for file in files if file.is_relative_to(folder)]):
        return [], [folder]
    ways = {way for file in inside for way in file.parents if way.is_relative_to(folder)}
    for way in ways:  # Or else it would be made later, open, with the bytecode of the judges.
        with suppress(OSError):
            (way / "__pycache__").mkdir()
    passable = {*inside, *ways}
    return sorted(passable), sorted({path for way in ways for path in way.iterdir()} - passable)


def drop_privileges(read_only: list[Path], closed: list[Path]) -> None:
    """Programs started from now on lack root's capabilities, so file modes bind them.

    This process keeps its own. Workers stay user 0, so Python still loads from root's home.
    """
    if sys.platform == "linux" and os.geteuid() == 0:
        prctl = ctypes.CDLL(None).prctl
        # Either does it, and a container may allow only one.
        prctl(PR_SET_SECUREBITS, *map(ctypes.c_ulong, (NOROOT_AND_LOCKED, 0, 0, 0)))
        for capability in range(64):
            prctl(PR_CAPBSET_DROP, *map(ctypes.c_ulong, (capability, 0, 0, 0)))
        use_zygote(None)  # One that has started already would pass on all its capabilities.
        for mode, paths in ((0o755, read_only), (0o700, closed)):
            for path in (path for path in paths if not path.is_symlink()):
                with suppress(OSError):
                    path.chmod(mode)
                    os.chown(path, NOBODY, NOBODY)
