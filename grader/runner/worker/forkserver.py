"""Forks templates one at a time, and leaves nothing of them behind.

It has never held an answer or run a submission, so it is safe to fork from. When the grader's end
of its socket closes, however that came about, it cleans up and exits.
"""

import gc
import importlib
import json
import os
import shutil
import socket
import sys
from contextlib import suppress

from grader.runner.worker import processes, serve, template
from grader.runner.worker.topics import load_workers

assert sys.platform != "win32"


def main() -> None:
    processes.adopt_orphans()
    gc.set_threshold(20_000)
    control = socket.socket(fileno=os.dup(0))
    with suppress(ConnectionError):
        while True:
            message, files, _, _ = socket.recv_fds(control, 65536, 3)
            if not message:
                break
            _start(control, files, **json.loads(message))
    os._exit(0)


def _start(
    control: socket.socket,
    files: list[int],
    modules: list[str],
    workers: dict[str, str],
    scratch: str,
) -> None:
    # The next course may have other plug-ins, so each template loads those for itself.
    load_workers({name: path for name, path in workers.items() if name.startswith("grader.")})
    for name in modules:
        importlib.import_module(name)
    gc.freeze()  # A child's collector would otherwise copy every shared page.
    pid = os.fork()
    if pid == 0:
        control.close()
        os.setpgid(0, 0)
        processes.die_with_parent()
        for target, file in enumerate(files):
            os.dup2(file, target)
            os.close(file)
        serve.exit_after(template.main)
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
    status = processes.end(pid)
    # Orphans come here, also those that called setsid.
    while processes.has_children():
        processes.kill_descendants()
    return status


def _remove(scratch: str) -> None:
    with suppress(OSError, RecursionError):
        shutil.rmtree(scratch)
        return
    # A submission can nest folders past Python's recursion limit, or make them unreadable.
    os.spawnlp(os.P_WAIT, "chmod", "chmod", "-R", "u+rwx", scratch)
    os.spawnlp(os.P_WAIT, "rm", "rm", "-rf", scratch)
