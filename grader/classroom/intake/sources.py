"""Find a student's own files, however they are wrapped."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.classroom.holds import some
from grader.classroom.intake import misplaced
from grader.classroom.intake.archives import MAX_DEPTH, MAX_NESTING, Entry, Unpacker, Unusable
from grader.classroom.intake.staging import (
    ENVIRONMENT,
    NOT_THEIRS,
    Sources,
    ambiguous,
    check_size,
    python_files,
    source,
    stage,
)
from grader.classroom.intake.walk import Place
from grader.classroom.intake.wanted import Wanted

MAX_CANDIDATES = 100
MAX_OTHERS = 50
"""So many other files are looked at, if none is wanted."""


class Candidate(NamedTuple):
    """A folder that holds some of the wanted files."""

    place: Place
    entries: list[Entry]
    modules: dict[str, list[Entry]]
    on_topic: bool
    """Whether they define any of the course's functions."""
    worked_on: bool
    """Whether any is more than a stub."""

    def is_named(self, name: str) -> bool:
        return self.place[-1:] == (name,)


def collect(entries: Sequence[Entry], wanted: Wanted) -> Sources:
    """What a worker may see of one submission. Raises `Unusable`."""
    with Unpacker() as unpacker:
        search = _Search(unpacker, wanted)
        search.visit((), list(entries), 0)
        if not search.found and search.faults:
            raise search.faults[0]
        if not search.found:
            raise _nothing_but(search.others, wanted)
        best = _narrow(search.found, search.handouts, wanted)
        if search.faults and not best[0].worked_on:
            raise search.faults[0]
        sources = _one_version(best, wanted)
        _tell_of_other_folders(sources, best, search.found)
        misplaced.doubt_misnamed_work(sources, best[0].entries, wanted)
        misplaced.doubt_lacking_file(sources, wanted)
        sources.notes.extend(str(fault) for fault in search.faults[:3])
        if not best[0].worked_on:
            sources.doubts.extend(misplaced.beside_stubs(search.others, wanted))
        return sources


def _nothing_but(others: list[Entry], wanted: Wanted) -> Unusable:
    """The fault of a submission that has none of the wanted files."""
    names = []
    for entry in sorted(others, key=lambda entry: ".py" not in entry.name):
        if entry.open:
            names.append(entry.name)
        else:
            names.append(f"{entry.name} (a link, not followed)")
    found = "It is empty."
    if names:
        found = f"It holds {some(names)}."
    message = f"No {wanted.main} or other file of the assignment was found. {found}"
    return Unusable("empty", message, misplaced.in_place_of_code(others, wanted))


def _one_version(best: list[Candidate], wanted: Wanted) -> Sources:
    """The files of the fullest folder, which is put first. A copy of some is no other version."""
    best.sort(key=lambda folder: -sum(entry.name.endswith(".py") for entry in folder.entries))
    sources = stage(best[0].entries, best[0].modules, wanted)
    for other in best[1:]:
        code = python_files(stage(other.entries, other.modules, wanted).files)
        if not code.items() <= sources.files.items():
            raise ambiguous([_shown(folder.place) for folder in best])
    return sources


def _tell_of_other_folders(sources: Sources, best: list[Candidate], found: list[Candidate]) -> None:
    others = [one for one in found if one not in best and one.worked_on and one.on_topic]
    if not others:
        return
    if not best[0].worked_on and not all(other.is_named("reference") for other in others):
        raise ambiguous([_shown(folder.place) for folder in (best[0], *others)])
    passed = some([_shown(folder.place) for folder in others])
    sources.notes.append(f"Graded {_shown(best[0].place)}, not {passed}.")


class _Search:
    """A walk through a submission's folders and archives, which notes each candidate."""

    def __init__(self, unpacker: Unpacker, wanted: Wanted) -> None:
        self.unpacker = unpacker
        self.wanted = wanted
        self.found: list[Candidate] = []
        self.handouts: set[Place] = set()
        self.faults: list[Unusable] = []
        self.others: list[Entry] = []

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
            elif len(self.others) < MAX_OTHERS:
                self.others.append(entry)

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
        on_topic = False
        worked_on = False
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
    """Apply each preference in turn, unless it would leave no candidate."""
    if len(found) > MAX_CANDIDATES:
        raise ambiguous([_shown(folder.place) for folder in found])
    any_project = any(wanted.is_project(folder.modules) for folder in found)

    def is_not_the_reference(folder: Candidate) -> bool:
        return not folder.is_named("reference")

    def is_for_this_course(folder: Candidate) -> bool:
        return folder.on_topic or folder.is_named("student") or len(folder.modules) > 1

    def is_the_starter_project(folder: Candidate) -> bool:
        if not any_project or not folder.place:  # Loose files are not a repository's other project.
            return True
        return wanted.is_project(folder.modules)

    def is_work(folder: Candidate) -> bool:
        return folder.worked_on

    def is_no_environment(folder: Candidate) -> bool:
        return not any(entry.name in ENVIRONMENT for entry in folder.entries)

    def is_not_beside_student(folder: Candidate) -> bool:
        if folder.is_named("student"):
            return True
        homes = {other.place[:-1] for other in found if other.is_named("student")}
        if folder.place in homes & handouts:
            return False
        return not any(folder.place[:n] in homes for n in range(len(folder.place)))

    def is_no_partial_copy(folder: Candidate) -> bool:
        above = [other for other in found if folder.place[: len(other.place)] == other.place]
        return not any(folder.modules.keys() < other.modules.keys() for other in above)

    for prefer in (
        is_not_the_reference,
        is_for_this_course,
        is_the_starter_project,
        is_work,
        is_no_environment,
        is_not_beside_student,
        is_no_partial_copy,
    ):
        found = [folder for folder in found if prefer(folder)] or found
    return found


def _shown(place: Place) -> str:
    if not place:
        return "the loose files"
    return "/".join(place) + "/"
