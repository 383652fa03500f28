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
from grader.classroom.written import Written, digest_of_data, digest_of_file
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
    if path.stem == "__init__":
        return path.parent.name
    return path.stem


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
        written = Written(folder)
        _clear(folder, written)
        with (folder / LISTING).open("wb", buffering=0) as listing:
            for handin, files in code_of(handins, wanted, left_out):
                home = file_name(handin.id)
                if not handin.id.strip(". "):
                    home = f"_{handin.id}_"
                for name, code in files.items():
                    path = "/".join([home, *map(file_name, name.split("/"))])
                    if (folder / path).exists() and (folder / path).read_bytes() != code:
                        raise _in_the_way(folder / path)
                    written.add(path, digest_of_data(code))
                    listing.write(path.encode(errors="surrogateescape") + b"\0")
                    replace_file(folder / path, code)
    except OSError as error:
        message = f"It cannot be written: {error.strerror}. Choose another --export-sources."
        raise CourseError.at(folder, None, message) from None
    return [f"The sources of {id} were not exported. {why}" for id, why in left_out.items()]


def _clear(folder: Path, written: Written) -> None:
    """Delete the last export, unless someone has changed it. A file with no record stays."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / LISTING).exists():
        if any(folder.glob("[!.]*")):
            message = "It holds other files. Give --export-sources a new or empty folder."
            raise CourseError.at(folder, None, message)
        return
    listed = (folder / LISTING).read_bytes().decode(errors="surrogateescape").split("\0")
    names = []
    for name in listed:
        path = folder / name
        if written.knows(name) and path.is_file():
            if not written.holds(name, digest_of_file(path)):
                raise _in_the_way(path)
            if path.resolve().is_relative_to(folder.resolve()):
                names.append(name)
    for name in names:
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # It still holds other files.
                (folder / parent).rmdir()


def _in_the_way(path: Path) -> CourseError:
    message = "It is not as an export left it. Move it away, or choose another --export-sources."
    return CourseError.at(path, None, message)
