"""Landlock: read Python, its libraries and the submission, and write only to scratch."""

import os
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from landlockpy import AccessFS, Ruleset, Scope

READ = AccessFS.READ_FILE | AccessFS.READ_DIR
WRITE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
MAKE = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
SCRATCH = READ | WRITE_FILE | MAKE | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR

WORKER = os.path.dirname(os.path.realpath(__file__))
PACKAGE = os.path.dirname(os.path.dirname(WORKER))
OWN_CODE = [WORKER, os.path.join(PACKAGE, "worlds"), os.path.join(PACKAGE, "api.py")]
# Extension modules load the system's shared libraries, and conda keeps its own beside Python.
SYSTEM = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", os.path.join(sys.base_prefix, "lib")]
SYSTEM_FILES = ["/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"]

# The first ruleset finds libc by running a program. Made here, that is paid once for all workers.
with suppress(OSError):
    Ruleset().close()

# The libraries do not move, so their links are followed once too.
_library_path = cache(os.path.realpath)
for _path in (*sys.path, *SYSTEM, *SYSTEM_FILES):
    _library_path(_path)
    _library_path(os.path.join(_path, "site-packages"))


def restrict_files(setup: dict[str, Any]) -> bool:
    sites = [_library_path(site) for site in setup["sites"]]
    # Python's own site-packages may hold another copy of this project.
    inner = (os.path.join(path, "site-packages") for path in sys.path)
    sites += map(_library_path, filter(os.path.exists, inner))
    private = {
        *setup["private"],
        *(os.path.join(site, name) for site in sites for name in ("grader", "reference")),
        PACKAGE,
    }
    private = set(filter(os.path.lexists, private))
    try:
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
            for root in {_library_path(p) for p in (*sys.path, *SYSTEM, *SYSTEM_FILES)}:
                _allow(ruleset, root, private, follow_links=True)
            for root in (*OWN_CODE, setup["folder"]):
                _allow(ruleset, root, private, follow_links=False)
            ruleset.allow_path(setup["scratch"], SCRATCH)
            ruleset.allow_path(os.devnull, WRITE_FILE)
            ruleset.restrict()
    except OSError:
        return False
    return True


def _allow(ruleset: Ruleset, path: str, private: set[str], follow_links: bool) -> None:
    """Landlock can only allow, so a folder that holds something private is allowed by entry."""
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        inside = {p for p in private if p.startswith(path + os.sep)}
        if not inside:
            _allow_whole(ruleset, path, os.path.isdir(path))
            return
        # Imports list the folder. That shows names, but no contents.
        ruleset.allow_path(path, AccessFS.READ_DIR)
        parents = {os.path.join(path, os.path.relpath(p, path).split(os.sep)[0]) for p in inside}
        for entry in list(os.scandir(path)):
            if entry.path in private:
                continue
            if entry.path in parents and not entry.is_symlink():
                _allow(ruleset, entry.path, inside, follow_links)
            elif not entry.is_symlink():  # Hundreds of libraries come this way, so it is short.
                _allow_whole(ruleset, entry.path, entry.is_dir())
            elif follow_links and entry.is_file():
                target = os.path.realpath(entry.path)
                if not any((target + os.sep).startswith(p + os.sep) for p in private):
                    _allow(ruleset, target, inside, follow_links)


def _allow_whole(ruleset: Ruleset, path: str, is_folder: bool) -> None:
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        ruleset.allow_path(path, READ if is_folder else AccessFS.READ_FILE)
