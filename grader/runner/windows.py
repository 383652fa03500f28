"""What stands in for resource limits on Windows: a job object around the worker."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint64
from ctypes.wintypes import DWORD, HANDLE

assert sys.platform == "win32"
ACTIVE_PROCESS = 0x8
PROCESS_MEMORY = 0x100
DIE_ON_UNHANDLED_EXCEPTION = 0x400
KILL_ON_JOB_CLOSE = 0x2000
PROCESS_TERMINATE = 0x1
PROCESS_SET_QUOTA = 0x100
EXTENDED_LIMIT_INFORMATION = 9

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", DWORD),
        ("working_set_sizes", c_size_t * 2),
        ("processes", DWORD),
        ("affinity", c_size_t),
        ("classes", DWORD * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


class JobObject:
    """Its processes end when it is closed or the grader ends, and a crash opens no dialog.

    If Windows refuses any of this, the watchdog still holds the limits on time and memory.
    """

    def __init__(self, pid: int, memory: int, processes: int) -> None:
        flags = ACTIVE_PROCESS | PROCESS_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
        limits = _Limits(flags=flags, processes=processes, process_memory=memory)
        self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
        _kernel.SetInformationJobObject(
            self._job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        process = HANDLE(_kernel.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, False, pid))
        _kernel.AssignProcessToJobObject(self._job, process)
        _kernel.CloseHandle(process)

    def close(self) -> None:
        _kernel.CloseHandle(self._job)
