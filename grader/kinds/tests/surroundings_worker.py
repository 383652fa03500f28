"""What a test sets up around the student's code: patches, the random state, and files.

The tests' side notes it with each message, and the student's side does the same to itself.
Warnings and log records go the other way.
"""

import os
import random
import sys
import warnings
from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping
from contextlib import suppress
from importlib import import_module
from importlib.machinery import all_suffixes
from os import chdir, getcwd, makedirs, remove, rmdir, scandir
from random import getstate, setstate
from typing import Any

WATCHED = ("builtins", "datetime", "getpass", "math", "os", "os.path", "random", "secrets", "time")
"""The modules whose patched names the student's code gets too."""
OF_SYS = ("stdin", "stdout", "stderr", "argv", "exit")
MAX_REMARKS = 1000
FOLDER = "/"
"""In place of a file's contents."""

Patches = tuple[tuple[str, str, object], ...]
Files = dict[str, str | None]
"""The contents in base 64, or None for what has been removed."""


class PatchWatcher:
    """It finds the names that have been replaced since it was made."""

    def __init__(self) -> None:
        self._modules = {name: vars(import_module(name)) for name in WATCHED}
        self._originals = {name: dict(names) for name, names in self._modules.items()}
        self._of_sys = {name: getattr(sys, name) for name in OF_SYS}

    def patches(self) -> Patches:
        found = []
        for name, original in self._of_sys.items():
            if getattr(sys, name) is not original:
                found.append(("sys", name, getattr(sys, name)))
        for module, names in self._modules.items():
            originals = self._originals[module]
            if names == originals:
                continue
            for name, original in originals.items():
                if names.get(name, original) is not original and not name.startswith("_"):
                    found.append((module, name, names[name]))
        return tuple(found)


class Patcher:
    """It keeps the latest patches in place."""

    def __init__(self) -> None:
        self._originals: dict[tuple[str, str], object] = {}

    def apply(self, patches: Patches) -> None:
        for (module, name), original in self._originals.items():
            setattr(import_module(module), name, original)
        self._originals = {}
        for module, name, value in patches:
            self._originals[module, name] = getattr(import_module(module), name)
            setattr(import_module(module), name, value)


class StateWatcher:
    """It finds changes to the random state, the environment, the folder and the log levels."""

    def __init__(self) -> None:
        self._last = self._state()
        seed = random.seed

        def noted_seed(*arguments: Any, **keywords: Any) -> None:
            self.note_seed()
            seed(*arguments, **keywords)

        vars(random)["seed"] = noted_seed

    def note_seed(self) -> None:
        """The same seed again gives the same state here, but the student's has moved on."""
        self._last["random"] = None

    def changes(self) -> dict[str, Any]:
        state = self._state()
        changed = {name: value for name, value in state.items() if value != self._last[name]}
        self._last = state
        return changed

    def _state(self) -> dict[str, Any]:
        logging = sys.modules["logging"]
        loggers = {"": logging.root, **logging.root.manager.loggerDict}
        return {
            "random": getstate(),
            "environment": dict(os.environ),
            "folder": getcwd(),
            "levels": {name: getattr(logger, "level", 0) for name, logger in loggers.items()},
        }


def set_state(changes: Mapping[str, Any]) -> None:
    if "random" in changes:
        version, numbers, gauss = changes["random"]
        setstate((version, tuple(numbers), gauss))
    if "environment" in changes:
        os.environ.clear()
        os.environ.update(changes["environment"])
    if "folder" in changes:
        chdir(changes["folder"])
    for name, level in changes.get("levels", {}).items():
        sys.modules["logging"].getLogger(name).setLevel(level)


class Remarks:
    """It gathers the warnings and the log records of the student's code."""

    def __init__(self) -> None:
        import logging  # Other courses are spared this import.

        self._gathered: list[tuple[object, ...]] = []
        handler = logging.Handler()
        vars(handler)["emit"] = self._on_record
        logging.root.addHandler(handler)
        warnings.simplefilter("always")
        vars(warnings)["showwarning"] = self._on_warning

    def take(self) -> tuple[tuple[object, ...], ...]:
        gathered = self._gathered[:MAX_REMARKS]
        self._gathered = []
        return tuple(gathered)

    def _on_record(self, record: Any) -> None:
        self._gathered.append((record.name, record.levelno, record.getMessage()))

    def _on_warning(self, message: object, category: type, *place: object) -> None:
        self._gathered.append((None, category, str(message)))


def repeat(remarks: Any) -> None:
    """Give the warnings and the log records that `Remarks` has gathered on the other side."""
    for logger, kind, text in remarks:
        if logger is None:
            warnings.warn(text, kind, stacklevel=1)
        else:
            sys.modules["logging"].getLogger(logger).log(kind, text)


class SharedFolder:
    """The working folder. What either side writes in its own appears in the other's too."""

    def __init__(self, root: str, protected: Collection[str] | None = None) -> None:
        """With `protected` files, the other side can replace neither those nor any code."""
        self._root = root
        self._protected = protected
        self._seen = self._listing()

    def changes(self, also: Collection[str] = ()) -> Files:
        now = self._listing()
        changed: Files = dict.fromkeys(sorted(self._seen.keys() - now.keys(), reverse=True))
        for name, stamp in now.items():
            if stamp != self._seen.get(name) or name in also:
                changed[name] = self._read(name, is_folder=not stamp)
        self._seen = now
        return changed

    def apply(self, changes: Files) -> None:
        for name, content in changes.items():
            if self._may_change(name):
                with suppress(OSError):
                    self._write(self._path(name), content)
        if changes:
            self._seen = self._listing()

    def _may_change(self, name: str) -> bool:
        if self._protected is None:
            return True
        parts = name.replace("\\", "/").split("/")
        if any(part.strip(". ") == "" or ":" in part for part in parts):
            return False
        is_code = name.lower().rstrip(". ").endswith(tuple(all_suffixes()))
        return not is_code and name.lower() not in map(str.lower, self._protected)

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}"

    def _read(self, name: str, is_folder: bool) -> str:
        if is_folder:
            return FOLDER
        with open(self._path(name), "rb") as file:
            return b64encode(file.read()).decode()

    def _write(self, path: str, content: str | None) -> None:
        if content is None:
            with suppress(OSError):
                rmdir(path)
            remove(path)
        elif content == FOLDER:
            makedirs(path, exist_ok=True)
        else:
            makedirs(path.rpartition("/")[0], exist_ok=True)
            with open(path, "wb") as file:
                file.write(b64decode(content))

    def _listing(self) -> dict[str, tuple[int, ...]]:
        """The size and date of each file. A folder has neither."""
        found: dict[str, tuple[int, ...]] = {}
        folders = [""]
        while folders:
            folder = folders.pop()
            for entry in list(scandir(self._path(folder))):
                if entry.is_dir(follow_symlinks=False):
                    found[folder + entry.name] = ()
                    folders.append(f"{folder}{entry.name}/")
                elif entry.is_file(follow_symlinks=False):
                    status = entry.stat()
                    found[folder + entry.name] = (status.st_size, status.st_mtime_ns)
        return found
