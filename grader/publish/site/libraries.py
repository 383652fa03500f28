"""Other people's code that goes into the site, unpacked from their packages."""

import io
import tarfile
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.publish.handout import Files
from grader.publish.site import fetch, pins

PYODIDE_NOTICE = (
    "It is under the Mozilla Public License 2.0, and its source is in the project "
    "pyodide/pyodide on GitHub. It includes CPython, under the Python Software Foundation License."
)


class Scripts(NamedTuple):
    """What comes from npm."""

    pyodide: Files
    ws: Files
    modules: Files
    """The code of each JavaScript library, by the name that imports it."""
    licences: str


class Packages(NamedTuple):
    """What comes from pip."""

    files: Files
    """The contents of Python's folder site-packages."""
    missing: list[str]
    """The requirements that have no wheel for the browser."""


def scripts() -> Scripts:
    """Fetch Pyodide and the editor."""
    archives = fetch.npm_packages([pins.PYODIDE, pins.WS, *pins.SCRIPTS])
    files = {pin: _untarred(data) for pin, data in archives.items()}
    licences = [f"Pyodide {pins.PYODIDE.version}\n\n{PYODIDE_NOTICE}\n"]
    for pin in pins.SCRIPTS:
        licences.append(f"{pin.name} {pin.version}\n\n{files[pin]['LICENSE'].decode()}")
    licences.append("The licence of each Python library is beside it, in libraries.zip.\n")
    modules = {pin.name: files[pin][pin.module] for pin in pins.SCRIPTS}
    return Scripts(files[pins.PYODIDE], files[pins.WS], modules, "\n\n".join(licences))


def packages(requirements: Sequence[str]) -> Packages:
    """Fetch the grader's own libraries, and those of the course's `requirements` that exist."""
    files: Files = {}
    for wheel in fetch.wheels(pins.WHEELS, pins.PLATFORM).values():
        files |= unzipped(wheel)
    for wheel in fetch.wheels(pins.LINUX_WHEELS, pins.LINUX).values():
        files |= {name: data for name, data in unzipped(wheel).items() if not name.endswith(".so")}
    pinned = {pin.name: pin.version for pin in (*pins.WHEELS, *pins.LINUX_WHEELS)}
    unwheeled = {pin.name for pin in pins.LINUX_WHEELS}
    wheels, missing = _available([line for line in requirements if _name(line) not in unwheeled])
    for name, wheel in wheels.items():
        if canonicalize_name(name.partition("-")[0]) not in pinned:
            files |= {path: data for path, data in unzipped(wheel).items() if _is_needed(path)}
    for line in requirements:  # The grader's own version of a library is the only one there.
        if _name(line) in pinned and pinned[_name(line)] not in Requirement(line).specifier:
            missing.append(line)
    return Packages(files, missing)


def unzipped(data: bytes) -> Files:
    """The files of a zip archive, such as a wheel."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _available(requirements: list[str]) -> tuple[Files, list[str]]:
    """The wheels of as many requirements as can be had together, and the other requirements."""
    wheels: Files = {}
    found: list[str] = []
    missing = []
    for line in requirements:
        more = fetch.course_wheels([*found, line])
        if more is None:
            missing.append(line)
        else:
            wheels = more
            found.append(line)
    return wheels, missing


def _is_needed(path: str) -> bool:
    """A library's own tests, and its files for compilers and type checkers, are a third of numpy."""
    return "tests" not in path.split("/") and not path.endswith((".pyi", ".pxd", ".h", ".a"))


def _name(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def _untarred(data: bytes) -> Files:
    """The files of an npm package, without the folder that holds them all."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                files[member.name.partition("/")[2]] = file.read()
    return files
