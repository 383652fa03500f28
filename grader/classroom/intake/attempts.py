"""Whether a student's last attempt is whole. Some students upload one file at a time."""

from contextlib import suppress

from grader.classroom.intake.archives import Entry, Unpacker, Unusable
from grader.classroom.intake.staging import NOT_THEIRS, check_size, imported_words, source
from grader.classroom.intake.walk import files_in
from grader.classroom.intake.wanted import COPY, Wanted


def lacking_files(earlier: list[Entry], latest: list[Entry], wanted: Wanted) -> list[str]:
    """The files that only earlier attempts have, and that the course or the latest code needs."""
    had = _imports_by_module(earlier, wanted)
    if not had:
        return []
    has = _imports_by_module(latest, wanted)
    imported = {word.lower() for words in has.values() for word in words}
    return [
        name
        for name in sorted(had.keys() - has.keys())
        if wanted.file_for(name) or name.removesuffix(".py").lower() in imported
    ]


def _imports_by_module(uploads: list[Entry], wanted: Wanted) -> dict[str, set[str]]:
    """What each Python file imports. A fault is reported when the files are graded."""
    found: dict[str, set[str]] = {}
    for upload in uploads:
        with Unpacker() as unpacker, suppress(Unusable):
            for path, entry in files_in([upload], unpacker):
                if entry.is_code and NOT_THEIRS.isdisjoint(path):
                    imports = found.setdefault(_module(entry.name, wanted), set())
                    imports |= _imports(entry, unpacker)
    return found


def _imports(entry: Entry, unpacker: Unpacker) -> set[str]:
    try:
        check_size([entry])
        unpacker.spend(size=entry.size)
        return imported_words(source(entry))
    except Unusable:
        return set()


def _module(name: str, wanted: Wanted) -> str:
    """`Name (1).py` stands for a wanted `name.py`, but `part_1.py` is not `part_2.py`."""
    for marker in wanted.markers:
        if COPY.sub(".py", name.lower()) == marker.lower():
            return marker
    return wanted.file_for(name) or name.lower().replace(".ipynb", ".py")
