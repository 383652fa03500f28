"""Forks workers one at a time, and leaves nothing of them behind.

It has never held an answer or run a submission, so it is safe to fork from. When the grader's end
of its socket closes, however that came about, it cleans up and exits.
"""

import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress

from grader.runner.worker import serve

assert sys.platform != "win32"
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36


def main() -> None:
    _prctl(PR_SET_CHILD_SUBREAPER, 1)
    gc.set_threshold(20_000)
    control = socket.socket(fileno=os.dup(0))
    with suppress(ConnectionError):
        while True:
            message, files, _, _ = socket.recv_fds(control, 65536, 3)
            if not message:
                break
            _keep(control, files, **json.loads(message))
    os._exit(0)


def _keep(control: socket.socket, files: list[int], adapter: str, scratch: str) -> None:
    importlib.import_module(adapter)
    gc.freeze()  # A worker's collector would otherwise copy every shared page.
    pid = os.fork()
    if pid == 0:
        control.close()
        os.setpgid(0, 0)
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        for target, file in enumerate(files):
            os.dup2(file, target)
            os.close(file)
        serve.main()
    for file in files:
        os.close(file)
    try:
        control.sendall(b"%d\n" % pid)
        control.recv(1)
    finally:
        status = _end(pid)
        _remove(scratch)
    control.sendall(b"%d\n" % status)


def _end(pid: int) -> int:
    if sys.platform != "linux":  # With no subreaper, descendants must be found while it lives.
        _kill_descendants()
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    # Orphans come here, also those that called setsid. waitpid fails once there are none.
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                _kill_descendants()
    return status


def _kill_descendants() -> None:
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()


def _remove(scratch: str) -> None:
    with suppress(OSError, RecursionError):
        shutil.rmtree(scratch)
        return
    # A submission can nest folders past Python's recursion limit, or make them unreadable.
    os.spawnlp(os.P_WAIT, "chmod", "chmod", "-R", "u+rwx", scratch)
    os.spawnlp(os.P_WAIT, "rm", "rm", "-rf", scratch)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
