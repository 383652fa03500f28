"""Find the files of a submission that a marker reads."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grader.classroom.intake.archives import MAX_DEPTH, MAX_NESTING, Entry, Unpacker, Unusable
from grader.classroom.intake.download import Handin
from grader.classroom.intake.staging import ENVIRONMENT, NOT_THEIRS
from grader.classroom.intake.systems import REPEATED

MAX_FILES = 200
COPY = re.compile(r"(?i)[-_ ]+copy(?: \d+)?(?=\.)")


def find(handin: Handin, patterns: Sequence[str], unpacker: Unpacker) -> dict[str, Entry]:
    """Every version that was handed in, by the name to give it. They open until `unpacker` ends."""
    # Canvas's suffix is kept until here, as figure-1.png and figure-2.png are not one file.
    uploaded = [u.entry._replace(name=u.shown_as or u.entry.name) for u in handin.uploads]
    canvas = any(upload.number for upload in handin.uploads)
    files = list(_walk(uploaded if canvas else handin.entries, (), unpacker, 0)) if patterns else []
    found: dict[str, Entry] = {}
    for pattern in patterns:
        matches = [(path, entry) for path, entry in files if fits(path, pattern)]
        exact = len(matches) == 1 and not re.search(r"[*?[]", pattern)
        for _, entry in matches[:MAX_FILES]:
            if all(entry is not other for other in found.values()):
                name = PurePosixPath(pattern).name if exact else entry.name
                found[_unused(name, found)] = entry
    return found


def fits(path: Sequence[str], pattern: str) -> bool:
    """Letter case, a copy's suffix and the folders do not matter, as uploads often have none."""
    wanted = PurePosixPath(_folded(pattern).replace("\\", "/")).name or "*"
    names = {path[-1], REPEATED.sub("", COPY.sub("", path[-1]))}
    if "/" in pattern and wanted == "*":  # Without its folder, `figures/*` would fit every file.
        return PurePosixPath(_folded("/".join(path))).match(_folded(pattern))
    return any(name == wanted or PurePosixPath(name).match(wanted) for name in map(_folded, names))


def _walk(
    entries: Sequence[Entry], place: tuple[str, ...], unpacker: Unpacker, nesting: int
) -> Iterator[tuple[tuple[str, ...], Entry]]:
    names = {entry.name for entry in entries}
    for entry in entries:
        path = (*place, entry.name)
        if entry.open:
            yield path, entry
        foreign = "student" in names and names & NOT_THEIRS and entry.name in NOT_THEIRS
        if foreign or len(path) > MAX_DEPTH or (names & ENVIRONMENT and entry.name != "student"):
            continue
        depth = nesting + entry.is_archive
        try:
            packed = entry.is_archive and depth <= MAX_NESTING
            inside = (unpacker.unpack(entry) if packed else entry).listing()
            unpacker.spend(entries=0 if depth else len(inside))
        except Unusable as fault:  # It is reported when the code is looked for.
            if fault.cause == "regrade":
                raise
            continue
        yield from _walk(inside, path, unpacker, depth)


def _unused(name: str, found: dict[str, Entry]) -> str:
    taken = set(map(_folded, found))
    path = PurePosixPath(name)
    names = (name, *(f"{path.stem} ({n}){path.suffix}" for n in range(2, len(taken) + 2)))
    return next(name for name in names if _folded(name) not in taken)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
