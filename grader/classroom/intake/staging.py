"""The files of one folder, as a worker gets them: regular files only, and only the student's."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.classroom.intake.archives import MAX_DEPTH, Entry, Unusable
from grader.classroom.intake.wanted import Wanted
from grader.decoding import decode_source

MAX_STAGED_MB = 20
MAX_STAGED_FILES = 2_000

NOT_THEIRS = {"grader", "test_cases", "reference"}
ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}


class Sources(NamedTuple):
    files: dict[str, bytes]
    notes: list[str]


def stage(entries: list[Entry], modules: dict[str, list[Entry]], wanted: Wanted) -> Sources:
    code = {e.name: e for e in entries if e.open and e.name.endswith(".py")}
    check_size(list(code.values()))
    code |= {name: _version(name, copies, wanted) for name, copies in modules.items()}
    notes = [f"Graded {e.name} as {name}." for name, e in code.items() if name != e.name]
    for name, copies in modules.items():
        others = (e for e in copies if e is not code[name] and source(e) != source(code[name]))
        notes += [f"Graded {name}, not {e.name}." for e in others if not wanted.is_stub(source(e))]
    # On some file systems, Name.py would overwrite name.py.
    clashes = {e.name for n, c in modules.items() for e in c if e.name != n}
    files = {name: source(entry) for name, entry in code.items() if name not in clashes}
    room, left_out = MAX_STAGED_MB * 10**6 - sum(map(len, files.values())), []
    rest = [(p, e) for p, e in _files(entries, wanted) if p not in files and p not in clashes]
    rest = [(p, e) for p, e in rest if not p.lower().endswith((*wanted.documents,))]
    for path, entry in sorted(rest, key=lambda pair: (not pair[0].endswith(".py"), pair[1].size)):
        if entry.size > room or len(files) >= MAX_STAGED_FILES:
            left_out.append(path)
        else:
            files[path] = source(entry) if path.endswith(".py") else entry.read()
            room -= entry.size
    notes += [f"Left out for size: {some(left_out)}."] if left_out else []
    return Sources(files, notes)


def _version(name: str, copies: list[Entry], wanted: Wanted) -> Entry:
    if len(copies) == 1:
        return copies[0]
    copies = [entry for entry in copies if not wanted.is_stub(source(entry))] or copies
    copies = [entry for entry in copies if entry.name == name] or copies
    if len({source(entry) for entry in copies}) > 1:
        raise ambiguous([entry.name for entry in copies])
    return copies[0]


def _files(entries: list[Entry], wanted: Wanted, prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for entry in entries:
        if entry.open and not entry.is_archive:
            yield prefix + entry.name, entry
        elif entry.name.lower() not in NOT_THEIRS and prefix.count("/") < MAX_DEPTH:
            inside = entry.listing()
            # Neither an environment nor another project is a helper of this one.
            if not any(child.name in (*ENVIRONMENT, *wanted.markers) for child in inside):
                yield from _files(inside, wanted, f"{prefix}{entry.name}/")


def source(entry: Entry) -> bytes:
    """In UTF-8, as the text that a worker would read from the file itself."""
    return decode_source(entry.read()).encode().replace(b"\r\n", b"\n")


def check_size(entries: list[Entry]) -> None:
    if sum(e.size for e in entries) > MAX_STAGED_MB * 10**6 or len(entries) > MAX_STAGED_FILES:
        limit = f"{MAX_STAGED_MB} MB or {MAX_STAGED_FILES:,} files"
        raise Unusable("oversized", f"Its Python code is past the limit of {limit}.")


def ambiguous(names: list[str]) -> Unusable:
    return Unusable("ambiguous", f"There are several versions: {some(names)}. Keep only one.")


def some(names: list[str]) -> str:
    return ", ".join(names[:6]) + (f" and {len(names) - 6:,} more" if len(names) > 6 else "")


def python_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name.endswith(".py")}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        # An archive can hold names that no file can have here. No code could have opened those.
        unwritable = any(len(os.fsencode(part)) > 255 for part in name.split("/"))
        if unwritable or len(name) > 800 or (os.name == "nt" and set(name) & set('<>:"|?*')):
            continue
        with suppress(FileExistsError, IsADirectoryError, NotADirectoryError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
