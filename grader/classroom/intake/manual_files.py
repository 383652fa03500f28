"""Find the files of a submission that a marker reads."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.classroom.intake.archives import Entry, Unpacker
from grader.classroom.intake.download import Handin
from grader.classroom.intake.systems import REPEATED
from grader.classroom.intake.walk import files_in

MAX_FILES = 200
WILDCARD = re.compile(r"[*?[]")
COPY = re.compile(r"(?i)[-_ ]+copy(?: \d+)?(?=\.)")


def find(handin: Handin, patterns: Sequence[str], unpacker: Unpacker) -> dict[str, Entry]:
    """Every version that was handed in, by the name to give it. They open until `unpacker` ends."""
    if not patterns:
        return {}
    files = list(files_in(_as_uploaded(handin), unpacker))
    found: dict[str, Entry] = {}
    for pattern in patterns:
        matches = [entry for path, entry in files if fits(path, pattern)]
        names_one_file = len(matches) == 1 and not WILDCARD.search(pattern)
        for entry in matches[:MAX_FILES]:
            if any(entry is other for other in found.values()):
                continue
            name = entry.name
            if names_one_file:
                name = PurePosixPath(pattern).name
            found[_unused(name, found)] = entry
    return found


def _as_uploaded(handin: Handin) -> list[Entry]:
    """With the suffixes that Canvas shows, as figure-1.png and figure-2.png are not one file."""
    if not any(upload.number for upload in handin.uploads):
        return handin.entries
    return [one.entry._replace(name=one.shown_as or one.entry.name) for one in handin.uploads]


def fits(path: Sequence[str], pattern: str) -> bool:
    """Letter case, a copy's suffix and the folders do not matter, as uploads often have none."""
    wanted = PurePosixPath(_folded(pattern).replace("\\", "/")).name or "*"
    names = {path[-1], REPEATED.sub("", COPY.sub("", path[-1]))}
    if "/" in pattern and wanted == "*":  # Without its folder, `figures/*` would fit every file.
        return PurePosixPath(_folded("/".join(path))).match(_folded(pattern))
    return any(name == wanted or PurePosixPath(name).match(wanted) for name in map(_folded, names))


def _unused(name: str, found: dict[str, Entry]) -> str:
    """The name, with a number if it is taken."""
    taken = set(map(_folded, found))
    path = PurePosixPath(name)
    names = (name, *(f"{path.stem} ({n}){path.suffix}" for n in range(2, len(taken) + 2)))
    return next(name for name in names if _folded(name) not in taken)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
