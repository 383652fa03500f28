"""A temporary folder that does not outlive this process, however the process ends."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from grader.runner.launch import start_python

# Its input closes when this process ends. A service manager signals every process at once.
CLEANER = """import os, shutil, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.stdin.read()
for _ in range(50):  # Windows keeps a folder for as long as a process still works in it.
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if os.path.exists(sys.argv[1]):
        time.sleep(0.1)
"""
_cleaners: list["subprocess.Popen[bytes]"] = []


@cache
def scratch_folder() -> Path:
    """Another process cleans up, as neither a dask task nor a killed pool gets the chance."""
    folder = tempfile.mkdtemp(prefix="grader-")
    _cleaners.append(start_python(["-I", "-S", "-c", CLEANER, folder], subprocess.PIPE))
    return Path(folder)
