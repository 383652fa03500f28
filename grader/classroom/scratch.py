"""A temporary folder that does not outlive this process, however the process ends."""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

# Its input closes when this process ends. A service manager signals every process at once.
CLEANER = """import shutil, signal, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.stdin.read()
shutil.rmtree(sys.argv[1], ignore_errors=True)
"""
_cleaners: list["subprocess.Popen[bytes]"] = []


@cache
def scratch_folder() -> Path:
    """A dask task runs in a thread, which can catch no signal, so another process cleans up."""
    folder = tempfile.mkdtemp(prefix="grader-")
    command = [sys.executable, "-I", "-S", "-c", CLEANER, folder]
    _cleaners.append(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
    return Path(folder)
