"""The code that a student wrote, and a clean folder of it for other similarity checkers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.download import Handin
from grader.classroom.intake.sources import collect
from grader.classroom.intake.staging import imported_words
from grader.classroom.intake.wanted import Wanted
from grader.classroom.store import file_name
from grader.course.errors import CourseError
from grader.files import replace_file

LISTING = ".exported"
"""Names the files of the last export, which are the only ones that the next may delete."""


def own_code(files: dict[str, bytes], wanted: Wanted) -> dict[str, bytes]:
    """The files that the course asks for, and the student's helpers that those import."""
    given = wanted.given_files(files)
    queue = [name for name in (*wanted.names.values(), *wanted.markers) if name in files]
    rest = {name for name in files if name.endswith(".py")} - given - set(queue)
    for name in queue:
        words = imported_words(files[name])
        helpers = sorted(path for path in rest if _module(path) in words)
        rest.difference_update(helpers)
        queue += helpers
    return {name: files[name] for name in queue}


def _module(name: str) -> str:
    path = PurePosixPath(name)
    return path.parent.name if path.stem == "__init__" else path.stem


def code_of(
    handins: Sequence[Handin], wanted: Wanted, left_out: dict[str, str]
) -> Iterator[tuple[Handin, dict[str, bytes]]]:
    """A hand-in whose code cannot be found goes in `left_out`, with the reason."""
    for handin in handins:
        try:
            yield handin, own_code(collect(handin.entries, wanted).files, wanted)
        except Unusable as fault:
            left_out[handin.id] = str(fault)


def export_sources(
    handins: Sequence[Handin], wanted: Wanted, folder: Path, download: Path
) -> list[str]:
    """Write `folder/<id>/`, in place of an earlier export. Returns warnings."""
    left_out: dict[str, str] = {}
    if folder.resolve().is_relative_to(download.resolve()):
        message = "The sources would be taken for a submission. Export them outside INPUT."
        raise CourseError.at(folder, None, message)
    try:
        _clear(folder)
        with (folder / LISTING).open("wb", buffering=0) as listing:
            for handin, files in code_of(handins, wanted, left_out):
                home = file_name(handin.id) if handin.id.strip(". ") else f"_{handin.id}_"
                for name, code in files.items():
                    path = "/".join([home, *map(file_name, name.split("/"))])
                    listing.write(path.encode(errors="surrogateescape") + b"\0")
                    replace_file(folder / path, code)
    except OSError as error:
        message = f"It cannot be written: {error.strerror}. Choose another --export-sources."
        raise CourseError.at(folder, None, message) from None
    return [f"The sources of {id} were not exported. {why}" for id, why in left_out.items()]


def _clear(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / LISTING).exists():
        if any(folder.glob("[!.]*")):
            message = "It holds other files. Give --export-sources a new or empty folder."
            raise CourseError.at(folder, None, message)
        return
    names = (folder / LISTING).read_bytes().decode(errors="surrogateescape").split("\0")
    for name in filter(None, names):
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # It still holds other files.
                    (folder / parent).rmdir()
