"""Fetch packages through the user's own npm and pip, so that their settings apply."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from grader import cache
from grader.course.errors import CourseError
from grader.files import folder_files, replace_file
from grader.publish.handout import Files
from grader.publish.site.pins import PLATFORM, PYTHON, WHEELS, Pin

SECONDS = 900
UNCHANGED = "Nothing was written."


class FetchFailed(CourseError):
    """npm or pip ran, and did not bring what was asked for."""


def npm_packages(pins: Sequence[Pin]) -> dict[Pin, bytes]:
    """The tar archive of each package. No script of a package is run."""
    return _pinned(pins, _npm_pack)


def wheels(pins: Sequence[Pin], platform: str) -> dict[Pin, bytes]:
    """The wheel of each library for that platform."""
    return _pinned(pins, partial(_pip_pinned, platform=platform))


def course_wheels(requirements: Sequence[str]) -> Files | None:
    """The browser's wheels for a course's libraries and all that they need. None if one has none."""
    key = _sha256("\n".join([PLATFORM, *requirements]).encode())
    if (listing := _cached(key + ".list")) is not None:
        names = dict(line.split(" ", 1) for line in listing.decode().splitlines())
        kept = {name: data for sha256, name in names.items() if (data := _verified(sha256))}
        if len(kept) == len(names):
            return kept
    try:
        files = _pip_download(["--", *requirements], PLATFORM)
    except FetchFailed:
        # pip says "no matching distribution" of an index that is down too. This raises if it is.
        _pip_pinned(WHEELS[:1], PLATFORM)
        return None
    for data in files.values():
        _store(_sha256(data), data)
    _store(key + ".list", "".join(f"{_sha256(files[name])} {name}\n" for name in files).encode())
    return files


def program(name: str) -> str:
    """The path of npm or node, which come together."""
    path = shutil.which(name)
    if not path:
        raise CourseError(
            f"The site needs the program {name}, which was not found. Install Node.js 20 or later, "
            f"which includes npm, and run this again. {UNCHANGED}"
        )
    return path


def _pinned(pins: Sequence[Pin], download: Callable[[list[Pin]], Files]) -> dict[Pin, bytes]:
    found = {pin: data for pin in pins if (data := _verified(pin.sha256))}
    missing = [pin for pin in pins if pin not in found]
    if not missing:
        return found
    fetched = {_sha256(data): data for data in download(missing).values()}
    for pin in missing:
        if pin.sha256 not in fetched:
            raise CourseError(
                f"What was fetched as {pin.name} {pin.version} does not have the expected hash, so "
                f"it was not used. Check which registry your npm or pip is set to. {UNCHANGED}"
            )
        found[pin] = fetched[pin.sha256]
        _store(pin.sha256, found[pin])
    return {pin: found[pin] for pin in pins}


def _npm_pack(pins: Sequence[Pin]) -> Files:
    names = [f"{pin.name}@{pin.version}" for pin in pins]
    command = [program("npm"), "pack", "--ignore-scripts", "--loglevel=error", *names]
    return _downloaded("npm", [*command, "--pack-destination"])


def _pip_pinned(pins: Sequence[Pin], platform: str) -> Files:
    return _pip_download(["--no-deps", *(f"{pin.name}=={pin.version}" for pin in pins)], platform)


def _pip_download(arguments: Sequence[str], platform: str) -> Files:
    pip = [sys.executable, "-m", "pip"]
    if path := shutil.which("pip") or shutil.which("pip3"):
        pip = [path]
    target = ["--platform", platform, "--python-version", PYTHON, "--implementation", "cp"]
    target += ["--abi", f"cp{PYTHON.replace('.', '')}", "--only-binary=:all:"]
    options = ["--quiet", "--no-input", "--disable-pip-version-check"]
    return _downloaded("pip", [*pip, "download", *options, *target, "--dest"], arguments)


def _downloaded(name: str, before: Sequence[str], after: Sequence[str] = ()) -> Files:
    """Run a command with a new folder between its two halves, and return what it put there."""
    with TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [*before, folder, *after],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _failure(name, str(error)) from None
        if done.returncode:
            raise _failure(name, done.stderr.decode(errors="replace"))
        return folder_files(Path(folder))


def _failure(name: str, said: str) -> FetchFailed:
    lines = "".join(f"\n  {line[:200]}" for line in said.strip().splitlines()[-6:])
    return FetchFailed(
        f"{name} could not fetch what the site needs. Check your connection and the settings of "
        f"{name}, and run this again. {UNCHANGED}{lines}"
    )


def _verified(sha256: str) -> bytes | None:
    """The cached file with this hash. A damaged one counts as missing."""
    data = _cached(sha256)
    if data is None or _sha256(data) != sha256:
        return None
    return data


def _cached(name: str) -> bytes | None:
    if folder := cache.folder():
        with suppress(OSError):
            return (folder / "site" / name).read_bytes()
    return None


def _store(name: str, data: bytes) -> None:
    if folder := cache.folder():
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It also caches hidden cases.
            replace_file(folder / "site" / name, data)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
