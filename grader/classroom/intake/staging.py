"""The files of one folder, as a worker gets them: regular files only, and only the student's."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader import notebook
from grader.classroom.holds import Hold, some
from grader.classroom.intake.archives import MAX_DEPTH, Entry, Unusable
from grader.classroom.intake.wanted import Wanted
from grader.course.notebooks import adds_to, is_export
from grader.decoding import decode_source

MAX_STAGED_MB = 20
MAX_STAGED_FILES = 2_000

NOT_THEIRS = {"grader", "test_cases", "reference"}
ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
IMPORT = re.compile(rb"(?m)^[ \t]*(?:from|import)\b(?:[^\n(#]*\([^()]*\)|[^\n#]*)")
FILE_IN_A_STRING = re.compile(rb"""["'/]([^"'/\n]{1,200})(?=["'])""")


class Sources(NamedTuple):
    """A submission's files, by their paths."""

    files: dict[str, bytes]
    notes: list[str]
    """Which files were chosen. The student reads these."""
    doubts: list[Hold]
    """Why the student may have meant others."""


def stage(entries: list[Entry], modules: dict[str, list[Entry]], wanted: Wanted) -> Sources:
    """`modules` has the entries that stand for each wanted file, which gets its proper name."""
    code = {entry.name: entry for entry in entries if entry.open and entry.name.endswith(".py")}
    check_size(list(code.values()))
    sources = Sources({}, [], [])
    for name, copies in modules.items():
        code[name] = _version(name, copies, wanted)
    # On some file systems, Name.py would overwrite name.py.
    renamed = {copy.name for name in modules for copy in modules[name] if copy.name != name}
    for name, entry in code.items():
        if name not in renamed:
            sources.files[name] = source(entry)
    for name in modules:
        _refuse_broken_notebook(code[name])
        _tell_of_choice(sources, name, code[name], modules[name], wanted)
    renamed |= _add_imported_notebooks(sources, entries)
    rest = {}
    for path, entry in _files(entries, wanted):
        is_document = path.lower().endswith(tuple(wanted.documents))
        if path not in sources.files and path not in renamed and not is_document:
            rest[path] = entry
    _add_what_fits(sources, rest)
    return sources


def _version(name: str, copies: list[Entry], wanted: Wanted) -> Entry:
    """Work beats a stub, and then the exact name beats a copy's."""
    if len(copies) == 1:
        return copies[0]
    copies = [entry for entry in copies if not wanted.is_stub(source(entry))] or copies
    copies = [entry for entry in copies if not _is_export(entry, copies)]
    copies = [entry for entry in copies if entry.name == name] or copies
    copies = [entry for entry in copies if not _is_spare_notebook(entry, copies, wanted)] or copies
    copies = [entry for entry in copies if entry.name == f"{name[:-3]}.ipynb"] or copies
    if len({_code_of(entry) for entry in copies}) > 1:
        raise ambiguous([entry.name for entry in copies])
    return copies[0]


def _code_of(entry: Entry) -> bytes:
    """A notebook's script starts with its name, in which two copies differ."""
    if notebook.is_notebook(entry.name):
        return source(entry).partition(b"\n")[2]
    return source(entry)


def _is_spare_notebook(entry: Entry, copies: list[Entry], wanted: Wanted) -> bool:
    """Whether it is a notebook whose work is all in a Python file among the copies."""
    if not notebook.is_notebook(entry.name):
        return False
    python = [copy for copy in copies if not notebook.is_notebook(copy.name)]
    script = source(entry).decode()
    return any(not adds_to(script, source(copy).decode(), wanted.functions) for copy in python)


def _is_export(entry: Entry, copies: list[Entry]) -> bool:
    """Whether it is a Python file that was made from a notebook among the copies."""
    if notebook.is_notebook(entry.name):
        return False
    notebooks = [copy for copy in copies if notebook.is_notebook(copy.name)]
    return any(is_export(source(entry).decode(), source(copy).decode()) for copy in notebooks)


def _refuse_broken_notebook(entry: Entry) -> None:
    if not notebook.is_notebook(entry.name):
        return
    try:
        notebook.script_of(entry.name, entry.read())
    except notebook.BadNotebook as error:
        raise Unusable("corrupt", str(error)) from None


def _add_imported_notebooks(sources: Sources, entries: list[Entry]) -> set[str]:
    """Add the scripts of the notebooks that the code imports, and name those notebooks."""
    unread = {e.name: e for e in entries if e.open and notebook.is_notebook(e.name)}
    added: set[str] = set()
    waiting = list(sources.files.values())
    while waiting and unread:
        for word in sorted(imported_words(waiting.pop())):
            entry = unread.pop(f"{word}.ipynb", None)
            if entry and f"{word}.py" not in sources.files:
                check_size([entry])
                sources.files[f"{word}.py"] = source(entry)
                waiting.append(sources.files[f"{word}.py"])
                added.add(entry.name)
    return added


def _tell_of_choice(
    sources: Sources, name: str, chosen: Entry, copies: list[Entry], wanted: Wanted
) -> None:
    if chosen.name != name:
        sources.notes.append(f"Graded {chosen.name} as {name}.")
    for copy in copies:
        if copy is chosen or _code_of(copy) == _code_of(chosen) or wanted.is_stub(source(copy)):
            continue
        if _is_spare_notebook(copy, [chosen], wanted) or _is_export(copy, [chosen]):
            continue
        sources.notes.append(f"Graded {chosen.name}, not {copy.name}.")
        # A whole project runs the file of the exact name, so that is the one that was tried.
        is_whole_project = bool(sources.files.keys() & wanted.given_files(sources.files))
        if is_whole_project and chosen.name == name:
            continue
        cause = f"There are two versions, {chosen.name} and {copy.name}."
        fix = f"To grade the second, delete {chosen.name} from the download."
        sources.doubts.append(Hold(cause, fix))


def _add_what_fits(sources: Sources, rest: dict[str, Entry]) -> None:
    """Code comes before data, and small files before large ones."""
    room = MAX_STAGED_MB * 10**6 - sum(map(len, sources.files.values()))
    left_out = []
    for path in sorted(rest, key=lambda path: (not path.endswith(".py"), rest[path].size)):
        entry = rest[path]
        if entry.size > room or len(sources.files) >= MAX_STAGED_FILES:
            left_out.append(path)
            continue
        if path.endswith(".py"):
            sources.files[path] = source(entry)
        else:
            sources.files[path] = entry.read()
        room -= entry.size
    if left_out:
        sources.notes.append(f"Left out for size: {some(left_out)}.")
        _doubt_if_needed(sources, left_out)


def _doubt_if_needed(sources: Sources, left_out: list[str]) -> None:
    code = b"\n".join(python_files(sources.files).values())
    strings = set(FILE_IN_A_STRING.findall(code))
    needed = [path for path in left_out if os.fsencode(path.rpartition("/")[2]) in strings]
    if needed:
        cause = f"The code names {some(needed)}, which was left out for its size."
        sources.doubts.append(Hold(cause, "Run that work yourself, and give an override."))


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
    if notebook.is_notebook(entry.name):
        return notebook.script_or_error(entry.name, entry.read()).encode()
    return decode_source(entry.read()).encode().replace(b"\r\n", b"\n")


def imported_words(code: bytes) -> set[str]:
    """Every word of its import statements."""
    return set(re.findall(r"\w+", b" ".join(IMPORT.findall(code)).decode()))


def check_size(entries: list[Entry]) -> None:
    """A notebook has a limit of its own, as its outputs are dropped."""
    for entry in entries:
        if notebook.is_notebook(entry.name) and entry.size > notebook.MAX_MB * 10**6:
            limit = f"the limit of {notebook.MAX_MB} MB"
            raise Unusable("oversized", f"{entry.name} is past {limit}. Clear its outputs.")
    entries = [entry for entry in entries if not notebook.is_notebook(entry.name)]
    if sum(e.size for e in entries) > MAX_STAGED_MB * 10**6 or len(entries) > MAX_STAGED_FILES:
        limit = f"{MAX_STAGED_MB} MB or {MAX_STAGED_FILES:,} files"
        raise Unusable("oversized", f"Its Python code is past the limit of {limit}.")


def ambiguous(names: list[str]) -> Unusable:
    return Unusable("ambiguous", f"There are several versions: {some(names)}. Keep only one.")


def python_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name.endswith(".py")}
