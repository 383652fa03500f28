"""Start a worker's process, and end it with all that it started."""

import json
import os
import selectors
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Protocol

from grader.runner.libraries import sites

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
# The grader's own folder is on the path only while its package is found.
BOOT = """import sys
_, entry, root, *sites = sys.argv
del sys.argv[1:]
sys.path[0] = root
import grader
sys.path[:] = sys.path[1:] + sites
__import__("grader.runner.worker." + entry, fromlist=["main"]).main()
"""
INHERITED = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME"]
if sys.platform == "win32":  # There, PATH is also where libraries are looked for.
    INHERITED += ["PATH", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR", "PROCESSOR_ARCHITECTURE"]
ADDR_NO_RANDOMIZE = 0x40000


class Process(Protocol):
    def end(self) -> int | None:
        """Kill it and its descendants, remove its scratch folder, and return its exit status."""


def start_python(
    arguments: list[str],
    stdin: int | None,
    stdout: int | None = None,
    stderr: int | None = None,
    environment: Mapping[str, str] | None = None,
) -> "subprocess.Popen[bytes]":
    """A new interpreter, which Ctrl+C does not reach."""
    python = sys.executable
    flags = 0
    if sys.platform == "win32":
        # An environment's python.exe only starts the real one, which would then open a console.
        python = getattr(sys, "_base_executable", python)
        flags = subprocess.DETACHED_PROCESS
    return subprocess.Popen(
        [python, *arguments],
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        env=environment,
        start_new_session=True,
        creationflags=flags,
    )


def _python(entry: str, stdin: int, stdout: int, stderr: int | None) -> "subprocess.Popen[bytes]":
    environment = {"PATH": os.defpath, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    environment |= {name: os.environ[name] for name in INHERITED if name in os.environ}
    # Both keep a worker's address space, which is what the memory limit counts, near its use.
    environment |= {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    return start_python(
        ["-S", "-c", BOOT, entry, ROOT, *sites()], stdin, stdout, stderr, environment
    )


@contextmanager
def _fixed_addresses() -> Iterator[None]:
    """Programs started meanwhile get the same addresses each time, where Linux permits that.

    A plain object's hash is its address, so this decides the order of a set of them.
    """
    if sys.platform == "linux":
        import ctypes

        personality = ctypes.CDLL(None).personality
        before = personality(0xFFFFFFFF)  # This value only asks.
        personality(before | ADDR_NO_RANDOMIZE)
        try:
            yield
        finally:
            personality(before)
    else:
        yield


def _is_silent(control: socket.socket) -> bool:
    """Whether nothing can be read, not even the end of file that a process leaves when it dies."""
    with selectors.PollSelector() as selector:
        selector.register(control, selectors.EVENT_READ)
        return not selector.select(0)


class ForkServer:
    """The grader's end of a fork server, which forks a template in about a millisecond."""

    def __init__(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:  # This does not wait, as the zygote may still be starting.
            socket.send_fds(_running_zygote(), [b"."], [theirs.fileno()])
        self._replies = self._control.makefile("rb")

    @property
    def alive(self) -> bool:
        return _is_silent(self._control)

    def start(
        self, files: list[int], modules: list[str], workers: Mapping[str, str], scratch: str
    ) -> None:
        """It does not wait, as the server may still be starting. A failure shows as no greeting."""
        self._scratch = scratch
        message = json.dumps({"modules": modules, "workers": workers, "scratch": scratch}).encode()
        socket.send_fds(self._control, [message], files)

    def end(self) -> int | None:
        try:
            self._replies.readline()  # It has read the first message, so the two cannot run together.
            self._control.sendall(b".")
            status = int(self._replies.readline())
        except (OSError, ValueError):  # An unconfined submission can kill its fork server.
            shutil.rmtree(self._scratch, ignore_errors=True)
            return None
        _idle.append(self)
        return status

    def close(self) -> None:
        self._replies.close()
        self._control.close()


class Spawned:
    """A fresh interpreter for each worker."""

    def __init__(self, files: list[int], scratch: str) -> None:
        self._process = _python("spawned", *files)
        self._scratch = scratch

    def end(self) -> int | None:
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        self._process.kill()
        status = self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)
        return status


_zygote: socket.socket | None = None
"""The way to the interpreter that forks the fork servers, which spares each its imports."""
_started: list["subprocess.Popen[bytes]"] = []
_idle: list[ForkServer] = []


def _running_zygote() -> socket.socket:
    global _zygote
    if not (_zygote and _is_silent(_zygote)):
        _zygote, theirs = socket.socketpair()
        with theirs, _fixed_addresses():
            _started.append(_python("forkserver", theirs.fileno(), subprocess.DEVNULL, None))
    return _zygote


def close_idle_servers() -> None:
    """Give back their memory. A later session gets a new one."""
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=close_idle_servers)  # The parent keeps them.


def warm_up() -> socket.socket | None:
    """Start the zygote now, so that it gets ready while the caller does other work.

    Returns the way to it, for `use_zygote` in another process, or None where there is no fork.
    """
    if hasattr(os, "fork"):
        return _running_zygote()
    return None


def use_zygote(zygote: socket.socket | None) -> None:
    """Use the zygote of another process from now on."""
    global _zygote
    _zygote = zygote


def fork(files: list[int], modules: list[str], workers: Mapping[str, str], scratch: str) -> Process:
    """Start a template with `files` as its standard input, output and error.

    The server imports the `modules` itself, so that later templates need not.
    """
    try:
        server = _idle.pop()
    except IndexError:
        server = ForkServer()
    if not server.alive:
        server = ForkServer()
    server.start(files, modules, workers, scratch)
    return server
