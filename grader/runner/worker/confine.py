"""Give up what a submission has no need of, as far as this system allows."""

import sys
from contextlib import suppress
from typing import Any

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.runner.worker.files import fence_files
    from grader.runner.worker.syscalls import filter_syscalls

STACK_BYTES = 100 * 2**20


def confine(setup: dict[str, Any]) -> dict[str, bool]:
    """Confine this process, and say which protections hold."""
    limits = setup["limits"]
    _limit("RLIMIT_CORE", 0)
    _limit("RLIMIT_NOFILE", 256)
    resources = [
        _limit("RLIMIT_AS", limits["memory_mb"] * 2**20),
        _limit("RLIMIT_FSIZE", limits["file_mb"] * 2**20),
    ]
    landlock = seccomp = False
    if sys.platform == "linux":
        # The main thread's stack grows on demand, and Python 3.10 recurses on it.
        _limit("RLIMIT_STACK", STACK_BYTES)
        landlock = fence_files(setup)
        seccomp = filter_syscalls(may_fork=limits["processes"] > 1)
    return {"landlock": landlock, "seccomp": seccomp, "resource_limits": all(resources)}


def _limit(name: str, value: int) -> bool:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            hard = resource.getrlimit(getattr(resource, name))[1]
            value = value if hard == resource.RLIM_INFINITY else min(value, hard)
            resource.setrlimit(getattr(resource, name), (value, value))
            return True
    return False
