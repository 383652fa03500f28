"""An output folder is a batch's own, and serves one run at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.classroom import written
from grader.classroom.folder import settings
from grader.classroom.folder.settings import FolderSettings
from grader.classroom.store import Store, cannot_write
from grader.course.errors import CourseError

LOCK = ".lock"
OUTPUTS = (
    *("grades.csv", "changes.csv", "canvas.csv", "moodle.csv", "to_mark.csv", "feedback.zip"),
    *("summary.txt", "summary.json", "summary.html"),
    *("results", "feedback", "staff", "to_mark", "history"),
)


class Folder:
    """The output folder of a run. A new one is not made until the run has checked its files."""

    def __init__(self, path: Path, dry_run: bool, locks: ExitStack) -> None:
        self._path = path
        self._locks = locks
        self._is_new = not _is_a_batch_folder(path)
        if self._is_new:
            _refuse_other_files(path)
        elif not dry_run:
            self._lock()
        self.store = Store(path, read_only=dry_run)

    def begin(self, own: FolderSettings) -> None:
        """Write the settings, so that `grader batch DIR` can resume the run from here on."""
        if self.store.read_only:
            return
        if self._is_new:
            self._lock()
            if _is_a_batch_folder(self._path):  # Another run has come and gone meanwhile.
                raise _in_use(self._path)
        for draft in self._path.glob(".[0-9]*.part"):  # A killed run can leave one.
            with suppress(OSError):
                draft.unlink()
        settings.save(self.store, own)

    def _lock(self) -> None:
        """The system lets go of the lock when the process ends, however it ends."""
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            self._locks.enter_context(FileLock(self._path / LOCK, timeout=0))
        except Timeout:
            raise _in_use(self._path) from None
        except OSError as error:
            raise cannot_write(self._path, error) from None


@contextmanager
def open_folder(path: Path, dry_run: bool) -> Iterator[Folder]:
    with ExitStack() as locks:
        yield Folder(path, dry_run, locks)


def _is_a_batch_folder(path: Path) -> bool:
    if (path / settings.FILE).exists():
        return True
    if (path / written.FILE).exists() and (path / LOCK).exists():
        return True
    return any(stored.stamp.status for stored in Store(path).results())


def _refuse_other_files(path: Path) -> None:
    for name in OUTPUTS:
        if (path / name).exists():
            message = (
                f"It is not a batch's folder, and its {name} would be overwritten. "
                "Give --out a new folder."
            )
            raise CourseError.at(path, None, message)


def _in_use(path: Path) -> CourseError:
    message = "Another batch is running in this folder. Wait until it has ended, and run again."
    return CourseError.at(path, None, message)
