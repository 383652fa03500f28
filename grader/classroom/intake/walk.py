"""Every file of a submission, in whatever folder or archive it is."""

from collections.abc import Iterator, Sequence

from grader.classroom.intake.archives import MAX_DEPTH, MAX_NESTING, Entry, Unpacker, Unusable
from grader.classroom.intake.staging import ENVIRONMENT, NOT_THEIRS

Place = tuple[str, ...]
"""The parts of a path inside a submission."""


def _own_entries(entries: Sequence[Entry]) -> list[Entry]:
    """A folder's entries, without the folders of a hand-out or of a virtual environment."""
    names = {entry.name for entry in entries}
    own = list(entries)
    if names & ENVIRONMENT:  # It may have been made in the project's own folder.
        own = [entry for entry in own if entry.open or entry.name == "student"]
    if "student" in names:
        own = [entry for entry in own if entry.name not in NOT_THEIRS]
    return own


def files_in(
    entries: Sequence[Entry], unpacker: Unpacker, place: Place = (), nesting: int = 0
) -> Iterator[tuple[Place, Entry]]:
    """A damaged archive is passed over, as that is reported when the code is looked for."""
    for entry in _own_entries(entries):
        path = (*place, entry.name)
        if entry.open:
            yield path, entry
        inner_nesting = nesting + entry.is_archive
        if len(path) > MAX_DEPTH or inner_nesting > MAX_NESTING:
            continue
        try:
            inside = unpacker.listing(entry)
            if not inner_nesting:  # An archive's entries were counted as it was opened.
                unpacker.spend(entries=len(inside))
        except Unusable as fault:
            if fault.cause == "regrade":
                raise
            continue
        yield from files_in(inside, unpacker, path, inner_nesting)
