"""Tell a full disk, which is the grader's fault, from a fault of the submission."""

import shutil
import tempfile

PROBE_BYTES = 2**16
MOST_MB = 16
"""A course may allow far larger files than this, and still be graded on a small disk."""


class DiskFull(OSError):
    def __init__(self) -> None:
        super().__init__(
            "The disk that holds the temporary folder is full. Make room on it, or set TMPDIR to "
            "a folder on another disk, and grade again."
        )


def require_room(megabytes: int = 0) -> None:
    """Raise `DiskFull` unless a small file can be written, and that much space is free."""
    try:
        # Only a real write meets a quota, or a disk that has room but can hold no more files.
        with tempfile.TemporaryFile() as probe:
            probe.write(bytes(PROBE_BYTES))
    except OSError:
        raise DiskFull from None
    if shutil.disk_usage(tempfile.gettempdir()).free < min(megabytes, MOST_MB) * 2**20:
        raise DiskFull
