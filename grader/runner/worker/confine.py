"""Give up what a submission has no need of, as far as this system allows."""

import _thread
import sys
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.runner.worker.files import restrict_files
    from grader.runner.worker.syscalls import filter_template, filter_worker

STACK_BYTES = 100 * 2**20


def confine(setup: dict[str, Any]) -> dict[str, bool]:
    """Confine this process but for what a template needs, and say which protections hold."""
    memory = setup["limits"]["memory_mb"] * 2**20
    _limit("RLIMIT_CORE", 0)
    _limit("RLIMIT_NOFILE", 256)
    _cap_thread_stacks(memory // 8)
    held = {"landlock": False, "seccomp": False, "resource_limits": _limit("RLIMIT_AS", memory)}
    if sys.platform == "linux":
        # The main thread's stack grows on demand, and Python 3.10 recurses on it.
        _limit("RLIMIT_STACK", STACK_BYTES)
        held |= {"landlock": restrict_files(setup), "seccomp": filter_template()}
    return held


def confine_worker(limits: dict[str, Any], held: dict[str, bool]) -> dict[str, bool]:
    """Give up the rest, and say which of the protections `held` are now complete."""
    held = dict(held)
    held["resource_limits"] &= _limit("RLIMIT_FSIZE", limits["file_mb"] * 2**20)
    if sys.platform == "linux" and held["seccomp"]:
        held["seccomp"] = filter_worker(may_fork=limits["processes"] > 1)
    return held


def _cap_thread_stacks(most: int) -> None:
    """A stack counts against the memory limit in full, though most programs use little of it."""
    set_size = _thread.stack_size

    def stack_size(size: int = 0, /) -> int:
        return set_size(min(size, most))

    for name in ("_thread", "threading"):
        if name in sys.modules:
            vars(sys.modules[name])["stack_size"] = stack_size


def _limit(name: str, value: int) -> bool:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            hard = resource.getrlimit(getattr(resource, name))[1]
            value = value if hard == resource.RLIM_INFINITY else min(value, hard)
            resource.setrlimit(getattr(resource, name), (value, value))
            return True
    return False
