"""Find the student's files in what a platform delivers."""

import os
from pathlib import Path

MODULES = ("search", "problems", "heuristics", "local_search", "agents", "searchAgents")
IGNORED = ("__MACOSX", "__pycache__", "site-packages")


class Ambiguous(Exception):
    """Several folders could be the submission."""


def submitted_folder(root: Path) -> Path:
    """The shallowest folder with the assignment's files, be they loose, wrapped or in a hand-out."""
    found = []
    for here, folders, files in os.walk(root):
        if "pyvenv.cfg" in files or "py.typed" in files:  # An environment, or the grader itself.
            folders.clear()
        elif any(f"{module}.py" in files for module in MODULES):
            found.append(Path(here))
        folders[:] = [name for name in folders if name not in IGNORED and name[0] != "."]
    found = [path for path in found if path.name == "student"] or found
    depth = min((len(path.parts) for path in found), default=0)
    best = sorted(path for path in found if len(path.parts) == depth)
    if len(best) > 1:
        names = " and ".join(path.relative_to(root).as_posix() for path in best[:2])
        raise Ambiguous(f"Both {names} hold the assignment's files. Submit again with only one.")
    return best[0] if best else root
