"""Signs of work that we cannot grade: under another name, typed as text, or behind a link.

Each is a doubt, so the student is held and does not get 0.
"""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader import notebook
from grader.classroom.holds import Hold
from grader.classroom.intake.archives import Entry
from grader.classroom.intake.staging import Sources, imported_words, python_files, source
from grader.classroom.intake.wanted import Wanted
from grader.decoding import decode

MAX_BYTES = 1_000_000
OTHER_ARCHIVES = (".rar", ".7z", ".zipx")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".tbz2", ".txz")
SHORTCUTS = (".url", ".webloc", ".lnk", ".desktop", ".gdoc")
RECORDINGS = (".mp4", ".mov", ".webm", ".mp3", ".m4a", ".ogg", ".wav")
TEXTS = (".txt", ".html", ".htm", ".md", ".rtf")
TEXT_BOXES = ("text.html", "link.html", "onlinetext.html", "receipt.txt")
"""What a student typed into Canvas, Moodle or Blackboard has one of these names."""

TAG = re.compile(r"<[^<>]*>|&nbsp;")
STATEMENT = re.compile(r"(?m)^[ \t]*(?:def \w+\(|print\(|\w+ ?= ?\w+\()")
ADDRESS = re.compile(r"(?i)https?://|\bwww\.|\b(?:github|gitlab|replit|google)\.com/")
LINK_OR_MEDIA = re.compile(r"(?i)<(?:a\s[^<>]*href|iframe|video|audio|img|embed|object)\b")


def in_place_of_code(files: Sequence[Entry], wanted: Wanted) -> list[Hold]:
    """The doubt of a submission that has these files, and none of the wanted ones."""
    doubts = []
    for entry in files:
        name = entry.name.lower()
        if name.endswith((*OTHER_ARCHIVES, *COMPRESSED)):
            doubts.append(_unopened(entry))
        elif _is_link_or_recording(name, wanted):
            doubts.append(_elsewhere(entry, wanted))
        elif _may_be_code(entry):
            doubts += _in_code(entry, wanted)
        elif name.endswith(TEXTS) or "." not in name:
            doubts += _in_text(entry, wanted)
    return doubts[:1]


def beside_stubs(files: Sequence[Entry], wanted: Wanted) -> list[Hold]:
    """The doubt of a submission whose wanted files are untouched.

    Its other text and data may have been handed out, so they are no sign of work.
    """
    own = [e for e in files if e.name in TEXT_BOXES or e.name.lower().endswith(OTHER_ARCHIVES)]
    return in_place_of_code(own, wanted)


def doubt_misnamed_work(sources: Sources, entries: list[Entry], wanted: Wanted) -> None:
    """Work may have been saved under another name, beside the stub that would be graded."""
    code = python_files(sources.files)
    stubs = [name for name in wanted.names.values() if name in code and wanted.is_stub(code[name])]
    if not stubs:
        return
    others = {path: code[path] for path in code if path not in wanted.names.values()}
    for entry in entries:
        if notebook.is_notebook(entry.name) and _may_be_code(entry) and not wanted.name_of(entry):
            others[entry.name] = source(entry)
    for stub in stubs:
        functions = wanted.defined_in(code[stub])
        for path, other in others.items():
            if functions & wanted.defined_in(other) and not wanted.is_stub(other):
                cause = f"{stub} is an untouched stub, but {path} defines its functions."
                sources.notes.append(f"{cause} Only {stub} was graded.")
                fix = f"In the download, rename {path} to {_name_for(path, stub)}."
                sources.doubts.append(Hold(cause, fix))
                break


def doubt_lacking_file(sources: Sources, wanted: Wanted) -> None:
    """Of several wanted files, one may have been saved under another name."""
    code = python_files(sources.files)
    lacking = {name: own for name, own in wanted.functions_by_file.items() if name not in code}
    others = sorted(code.keys() - {*wanted.names.values(), *wanted.markers})
    if not lacking or not others:
        return
    imported = imported_words(b"\n".join(code.values()))
    given = wanted.given_files(code)
    for path in others:
        is_a_helper = path in given or PurePosixPath(path).stem in imported
        if is_a_helper or wanted.is_stub(code[path]):
            continue
        defined = wanted.defined_in(code[path])
        for name, functions in lacking.items():
            if 2 * len(functions & defined) > len(functions):
                cause = f"There is no {name}, but {path} defines its functions."
                sources.doubts.append(Hold(cause, f"In the download, rename {path} to {name}."))


def _is_link_or_recording(name: str, wanted: Wanted) -> bool:
    if name.endswith(tuple(wanted.documents)):  # The course asks for it, to be marked by hand.
        return False
    return name == "link.html" or name.endswith((*SHORTCUTS, *RECORDINGS))


def _may_be_code(entry: Entry) -> bool:
    if not entry.open:
        return False
    if notebook.is_notebook(entry.name):
        return entry.size <= notebook.MAX_MB * 10**6
    name = entry.name.lower()
    return (".py" in name or notebook.SUFFIX in name) and entry.size <= MAX_BYTES


def _in_code(entry: Entry, wanted: Wanted) -> list[Hold]:
    code = source(entry)
    if wanted.is_stub(code):
        return []
    if wanted.defined_in(code):
        cause = f"{entry.name} defines the assignment's functions, but has another name."
    elif not wanted.functions and code.strip():  # The course asks for a whole program.
        cause = f"{entry.name} may be the program, but has another name."
    else:
        return []
    name = _name_for(entry.name, wanted.main)
    return [Hold(cause, f"Rename it in the download, for example to {name}.")]


def _in_text(entry: Entry, wanted: Wanted) -> list[Hold]:
    if not entry.open or entry.size > MAX_BYTES:
        return []
    page = decode(entry.read()).text
    text = TAG.sub("\n", page)
    is_program = not wanted.functions and STATEMENT.search(text)
    if is_program or wanted.defined_in(text.encode(errors="replace")):
        cause = f"{entry.name} seems to hold the assignment's code, as text."
        return [Hold(cause, f"Save that code in the download as {wanted.main}.")]
    came_with_the_project = entry.name.lower().startswith(("readme", "license"))
    if not came_with_the_project and (ADDRESS.search(text) or LINK_OR_MEDIA.search(page)):
        return [_elsewhere(entry, wanted)]
    return []


def _unopened(archive: Entry) -> Hold:
    return Hold(f"The work may be in {archive.name}.", "Unpack that archive in the download.")


def _elsewhere(entry: Entry, wanted: Wanted) -> Hold:
    return Hold(
        f"In place of code, there is a link or a recording: {entry.name}.",
        f"If it leads to work that counts, save that in the download as {wanted.main}.",
    )


def _name_for(misnamed: str, wanted: str) -> str:
    """The name under which a file would be graded as the wanted one."""
    if notebook.SUFFIX in misnamed.lower():
        return wanted.removesuffix(".py") + notebook.SUFFIX
    return wanted
