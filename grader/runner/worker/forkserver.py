"""The zygote, and the fork servers that it forks: one for each session that is open at a time.

A fork server forks templates one at a time, and leaves nothing of them behind. Neither has ever
held an answer or run a submission, so both are safe to fork from. When the grader's end of its
socket closes, however that came about, each cleans up and exits.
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
from grader.runner.worker.leftovers import measure_modules
from grader.runner.worker.topics import load_workers

assert sys.platform != "win32"


def main() -> None:
    serve.prepare_interpreter()
    gc.set_threshold(20_000)
    gc.freeze()
    grader = socket.socket(fileno=os.dup(0))
    while files := socket.recv_fds(grader, 1, 1)[1]:
        if os.fork() == 0:
            grader.close()
            os.dup2(files[0], 0)
            os.close(files[0])
            serve.exit_after(_serve)
        os.close(files[0])
        processes.has_children()  # This reaps the servers that have ended.
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


def _serve() -> None:
    processes.adopt_orphans()
    control = socket.socket(fileno=os.dup(0))
    with suppress(ConnectionError):
        while True:
            message, files, _, _ = socket.recv_fds(control, 65536, 3)
            if not message:
                break
            _start(control, files, **json.loads(message))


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
    measure_modules()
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
