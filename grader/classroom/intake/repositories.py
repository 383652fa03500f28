"""A cloned repository as it was at the deadline.

Git is run in an empty repository of our own, which borrows only the clone's objects and references.
So the clone's hooks, settings and attributes are never read, and its files are never changed.
"""

import io
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from datetime import datetime, timezone
from functools import lru_cache, partial
from pathlib import Path

from grader.classroom.holds import Hold
from grader.classroom.intake.archives import Entry, Unpacker, Unusable, tree_of, unusable
from grader.classroom.intake.download import Handin
from grader.course.errors import CourseError

SECONDS = 120
FORGEABLE = (
    "The last commit before the deadline was graded. Commit dates are set by the student's own "
    "computer, and can be forged. Where it matters, check when the commit was pushed."
)
NOT_A_CLONE = Hold(
    "This is no cloned repository, so its state at the deadline is not known.",
    "Clone it into the folder of submissions.",
)


class Repositories(ExitStack):
    """The hand-ins can be read until it is closed."""

    def __init__(self, download: Path) -> None:
        super().__init__()
        self._download = download

    def before(self, handin: Handin, due: datetime) -> Handin:
        """The hand-in with the files and the time of its last commit that was in time."""
        clone = self._download / handin.entries[0].name / ".git"
        if len(handin.entries) > 1 or not (clone / "objects").is_dir():
            if handin.time:
                return handin
            return handin.doubted(NOT_A_CLONE)
        try:
            return self._at(handin, self._borrowed(clone), due)
        except (OSError, ValueError) as error:
            message = f"Its repository cannot be read ({error}). Clone it again."
            return handin._replace(entries=[unusable("regrade", message)])
        except Unusable as fault:
            return handin._replace(entries=[unusable(fault.cause, str(fault))])

    def _at(self, handin: Handin, repository: Path, due: datetime) -> Handin:
        # A branch's early commits were not handed in until they were merged.
        log = _git(
            repository, "rev-list", "--ignore-missing", "--first-parent", "--timestamp", "HEAD"
        )
        commits = [line.split() for line in log.decode().splitlines()]
        in_time = (n for n, (seconds, _) in enumerate(commits) if int(seconds) <= due.timestamp())
        later = next(in_time, None)  # The newest commit comes first.
        if later is None:
            if commits and (repository / "shallow").exists():
                raise ValueError("it is a shallow clone, which lacks the earlier commits")
            raise Unusable("empty", "It has no commit from before the deadline.")
        seconds, commit = commits[later]
        note = f"Graded commit {commit[:8]}"
        if later:
            note += f", and left out {later} from after the deadline"
        return handin._replace(
            entries=[tree_of(handin.entries[0].name, _files(repository, commit))],
            time=datetime.fromtimestamp(int(seconds), timezone.utc),
            notes=(*handin.notes, f"{note}."),
            uploads=(),
        )

    def _borrowed(self, clone: Path) -> Path:
        own = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="grader-")))
        shutil.copytree(clone / "refs", own / "refs", symlinks=True)
        for name in ("HEAD", "packed-refs", "shallow"):
            if (clone / name).is_file():
                shutil.copyfile(clone / name, own / name)
        (own / "objects/info").mkdir(parents=True)
        objects = (clone / "objects").resolve().as_posix()
        (own / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
        if (clone / "reftable").is_dir():
            raise ValueError("it was cloned with --ref-format=reftable")
        return own


def _files(repository: Path, commit: str) -> list[Entry]:
    lines = _git(repository, "ls-tree", "-r", "-z", "--long", commit).split(b"\0")[:-1]
    Unpacker().spend(entries=len(lines))
    files = []
    for line in lines:
        facts, _, path = line.partition(b"\t")
        mode, _, blob, size = facts.decode().split()
        name = path.decode(errors="replace")
        if mode.startswith("100"):
            files.append(Entry(name, int(size), partial(_open, repository, blob)))
        else:  # It is a link or a submodule.
            files.append(Entry(name))
    return files


def _open(repository: Path, blob: str) -> io.BytesIO:
    return io.BytesIO(_blob(repository, blob))


@lru_cache(maxsize=16)  # Choosing a submission's files reads each several times.
def _blob(repository: Path, blob: str) -> bytes:
    return _git(repository, "cat-file", "blob", blob)


def _git(repository: Path, *arguments: str) -> bytes:
    if not (git := shutil.which("git")):
        raise CourseError("--before-deadline needs git. Install it, or leave the flag out.")
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    command = [git, f"--git-dir={repository}", "--no-replace-objects", *arguments]
    try:
        done = subprocess.run(
            command, cwd=repository, env=environment, capture_output=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        message = f"Its repository was not read within {SECONDS} seconds."
        raise Unusable("regrade", message) from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0][:100]
        raise Unusable("regrade", f"Its repository cannot be read ({reason}). Clone it again.")
    return done.stdout
