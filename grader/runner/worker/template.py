"""A confined process that forks the workers of one question.

It runs no line of the submission and sees no input, so every worker starts alike. The grader sends
a worker's two pipes to start it, and one byte to end it.
"""

import gc
import importlib
import json
import os
import signal
import socket
import sys
from contextlib import suppress

from grader.runner.worker import processes, serve
from grader.runner.worker.leftovers import measure_modules
from grader.runner.worker.submission import compiled

assert sys.platform != "win32"
PRELOAD_SECONDS = 10


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    with control.makefile("rb") as lines:
        setup = json.loads(lines.readline())
    processes.adopt_orphans()
    prepared = serve.prepare(setup)
    control.sendall(b"\n")
    loaded: list[str] = []
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        _preload(loaded, setup["folder"])
        ours, theirs = os.pipe()
        measure_modules()
        gc.freeze()  # A worker's collector would otherwise copy every shared page.
        if (pid := os.fork()) == 0:
            control.close()
            os.close(ours)
            os.set_blocking(theirs, False)
            processes.die_with_parent()
            serve.run(prepared, pipes[0], pipes[1], loaded=theirs)
        for file in (*pipes, theirs):
            os.close(file)
        control.recv(1)
        status = processes.end(pid)
        loaded = _read_names(ours)
        control.sendall(b"%d %d\n" % (status, _is_as_new(prepared)))


def _is_as_new(prepared: serve.Prepared) -> bool:
    """If not, the grader has the fork server end this process with all that is left."""
    with suppress(OSError, RecursionError):
        if not processes.has_children():
            prepared.scratch.restore()
            return True
    return False


def _read_names(pipe: int) -> list[str]:
    os.set_blocking(pipe, False)
    with open(pipe, "rb", buffering=0) as file:
        return os.fsdecode(file.read(2**16) or b"").splitlines()


def _preload(names: list[str], folder: str) -> None:
    """Import the libraries and compile the files that the last worker needed, once for all.

    The names are not trusted. The submission's folder is not on this process's path, and if the
    timer ends this process, the grader starts another.
    """
    if not names:
        return
    signal.alarm(PRELOAD_SECONDS)
    for name in names:
        with suppress(Exception, SystemExit):
            if name.startswith(folder + os.sep):
                compiled(name)
            elif not name.endswith("__main__"):
                importlib.import_module(name)
    signal.alarm(0)
    os.ftruncate(2, 0)  # What a library printed belongs to no case.
