"""Find a student's own files, however they are wrapped."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.classroom.intake.archives import MAX_DEPTH, MAX_NESTING, Entry, Unpacker, Unusable
from grader.classroom.intake.staging import (
    ENVIRONMENT,
    NOT_THEIRS,
    Sources,
    ambiguous,
    check_size,
    python_files,
    some,
    source,
    stage,
)
from grader.classroom.intake.wanted import Wanted

Place = tuple[str, ...]


class Candidate(NamedTuple):
    """A folder that holds some of the wanted files."""

    place: Place
    entries: list[Entry]
    modules: dict[str, list[Entry]]
    on_topic: bool
    worked_on: bool


def collect(entries: Sequence[Entry], wanted: Wanted) -> Sources:
    """What a worker may see of one submission. Raises `Unusable`."""
    with Unpacker() as unpacker:
        search = _Search(unpacker, wanted)
        search.visit((), list(entries), 0)
        if not search.found:
            raise search.faults[0] if search.faults else search.nothing()
        best = _narrow(search.found, search.handouts, wanted)
        if search.faults and not best[0].worked_on:
            raise search.faults[0]
        # A copy of some of the same files is not another version.
        best.sort(key=lambda c: -sum(entry.name.endswith(".py") for entry in c.entries))
        sources = stage(best[0].entries, best[0].modules, wanted)
        copies = (python_files(stage(c.entries, c.modules, wanted).files) for c in best[1:])
        if not all(copy.items() <= sources.files.items() for copy in copies):
            raise ambiguous([_shown(candidate.place) for candidate in best])
        if others := [c for c in search.found if c not in best and c.worked_on and c.on_topic]:
            if not best[0].worked_on and any(c.place[-1:] != ("reference",) for c in others):
                raise ambiguous([_shown(candidate.place) for candidate in (best[0], *others)])
            passed = some([_shown(candidate.place) for candidate in others])
            sources.notes.append(f"Graded {_shown(best[0].place)}, not {passed}.")
        sources.notes.extend([*_misnamed(sources, wanted), *map(str, search.faults[:3])])
        return sources


def _misnamed(sources: Sources, wanted: Wanted) -> list[str]:
    """Work that was saved under another name, beside the stub that is graded."""
    code = python_files(sources.files)
    stubs = [name for name in wanted.names.values() if name in code and wanted.is_stub(code[name])]
    return [
        f"{stub} is an untouched stub, but {path} defines its functions and was not graded."
        for stub in stubs
        for path, data in code.items()
        if path not in wanted.names.values()
        and wanted.defined_in(data) & wanted.defined_in(code[stub])
        and not wanted.is_stub(data)
    ][:3]


class _Search:
    def __init__(self, unpacker: Unpacker, wanted: Wanted) -> None:
        self.unpacker, self.wanted = unpacker, wanted
        self.found: list[Candidate] = []
        self.handouts: set[Place] = set()
        self.faults: list[Unusable] = []
        self.others: list[str] = []

    def visit(self, place: Place, entries: list[Entry], nesting: int) -> None:
        names = {entry.name for entry in entries}
        if len(place) > MAX_DEPTH:
            message = f"Its folders are nested deeper than the limit of {MAX_DEPTH}."
            self.faults.append(Unusable("oversized", message))
            return
        self._consider(place, entries)
        if names & ENVIRONMENT:  # It may have been made in the project's own folder.
            entries = [entry for entry in entries if entry.name == "student"]
        if "student" in names and names & NOT_THEIRS:
            self.handouts.add(place)
            entries = [entry for entry in entries if entry.name not in NOT_THEIRS]
        for entry in entries:
            if entry.children:
                self._enter(place, entry, nesting)
            elif entry.is_archive:
                self._unpack(place, entry, nesting + 1)
            elif len(self.others) < 50:
                self.others.append(entry.name + ("" if entry.open else " (a link, not followed)"))

    def nothing(self) -> Unusable:
        others = sorted(self.others, key=lambda name: ".py" not in name)
        found = f"It holds {some(others)}." if others else "It is empty."
        lacking = f"No {self.wanted.main} or other file of the assignment was found."
        return Unusable("empty", f"{lacking} {found}")

    def _enter(self, place: Place, folder: Entry, nesting: int) -> None:
        entries = folder.listing()
        if not nesting:  # An archive's entries were counted as it was opened.
            self.unpacker.spend(entries=len(entries))
        if folder.name != "grader" or not any(entry.name == "api.py" for entry in entries):
            self.visit((*place, folder.name), entries, nesting)

    def _unpack(self, place: Place, archive: Entry, nesting: int) -> None:
        """A bad archive counts against a submission only if no work is found beside it."""
        try:
            if nesting > MAX_NESTING:
                message = f"Its archives are nested deeper than the limit of {MAX_NESTING}."
                raise Unusable("oversized", message)
            self._enter(place, self.unpacker.unpack(archive), nesting)
        except Unusable as fault:
            if fault.cause == "regrade":
                raise
            self.faults.append(fault)

    def _consider(self, place: Place, entries: list[Entry]) -> None:
        modules: dict[str, list[Entry]] = {}
        on_topic = worked_on = False
        for entry in entries:
            if name := self.wanted.name_of(entry):
                check_size([entry])
                self.unpacker.spend(size=entry.size)
                modules.setdefault(name, []).append(entry)
                code = source(entry)
                on_topic = on_topic or bool(self.wanted.defined_in(code))
                given = self.wanted.is_given(name, [other.name for other in entries])
                worked_on = worked_on or (not given and not self.wanted.is_stub(code))
        if modules:
            self.found.append(Candidate(place, entries, modules, on_topic, worked_on))


def _narrow(found: list[Candidate], handouts: set[Place], wanted: Wanted) -> list[Candidate]:
    """Apply each preference that leaves at least one candidate."""

    def beside_student(c: Candidate) -> bool:
        homes = {other.place[:-1] for other in found if other.place[-1:] == ("student",)}
        around = any(c.place[:n] in homes for n in range(len(c.place)))
        return c.place[-1:] != ("student",) and (around or c.place in homes & handouts)

    def part_of_another(c: Candidate) -> bool:
        above = (other for other in found if c.place[: len(other.place)] == other.place)
        return any(c.modules.keys() < other.modules.keys() for other in above)

    preferences: list[Callable[[Candidate], bool]] = [
        lambda c: c.place[-1:] != ("reference",),
        lambda c: c.on_topic or c.place[-1:] == ("student",) or len(c.modules) > 1,
        # Files handed in loose are not another project of the same repository.
        lambda c: wanted.is_project(c.modules) or not paired or not c.place,
        lambda c: c.worked_on,
        lambda c: not any(entry.name in ENVIRONMENT for entry in c.entries),
        lambda c: not beside_student(c),
        lambda c: not part_of_another(c),
    ]
    if len(found) > 100:
        raise ambiguous([_shown(candidate.place) for candidate in found])
    paired = any(wanted.is_project(c.modules) for c in found)
    for prefer in preferences:
        found = list(filter(prefer, found)) or found
    return found


def _shown(place: Place) -> str:
    return "/".join(place) + "/" if place else "the loose files"
