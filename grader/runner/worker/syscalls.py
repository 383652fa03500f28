"""seccomp: allow the system calls that computing needs, and refuse all others.

There are two filters. The first leaves a template what it needs to start and end workers. Each
worker adds the second, which takes that away. Both are compiled once, in the fork server.
"""

import ctypes
import errno
import fcntl
import os
import resource
import struct
import termios
from collections.abc import Callable
from contextlib import suppress
from functools import partial

try:
    import pyseccomp as seccomp
except (RuntimeError, OSError):  # The system has no libseccomp.
    seccomp = None

ALLOWED = """
    read write readv writev pread64 pwrite64 lseek _llseek close close_range dup dup2 dup3
    stat fstat lstat newfstatat statx stat64 fstat64 lstat64 fstatat64 statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync umask
    pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk mmap mmap2 munmap mremap mprotect madvise futex membarrier rseq
    set_robust_list set_tid_address sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit ugetrlimit
    clock_gettime64 clock_nanosleep_time64 futex_time64
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp uname sysinfo getrandom
    wait4 waitid exit exit_group
    recvfrom recvmsg getsockname getpeername getsockopt shutdown eventfd2
"""
TEMPLATE_ONLY = ("prctl", "utimensat", "utimensat_time64")
AF_UNIX = SOCK_STREAM = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
OWN_PID = 0x7EADBEEF
"""Stands for the worker's id in the compiled filter."""
CLONE_THREAD = 0x10000
# F_SETOWN, which would let a file send signals, is not among these.
FCNTLS = (fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)


def filter_template() -> bool:
    return _load(_TEMPLATE)


def filter_worker(may_fork: bool) -> bool:
    stand_in = struct.pack("I", OWN_PID)
    pid = struct.pack("I", os.getpid())
    return _load(_WORKER[may_fork].replace(stand_in, pid))


def _template_rules() -> "seccomp.SyscallFilter":
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    allow = partial(_add, rules, seccomp.ALLOW)
    for name in (*ALLOWED.split(), *TEMPLATE_ONLY, "kill", "tgkill", "clone"):
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a read-only open truncate the file.
        for mask, value in ((os.O_TRUNC, 0), (os.O_WRONLY,) * 2, (os.O_RDWR,) * 2):
            allow(name, (flags, seccomp.MASKED_EQ, mask, value))
    for name, commands in (("fcntl", FCNTLS), ("fcntl64", FCNTLS), ("ioctl", IOCTLS)):
        for command in commands:
            allow(name, (1, seccomp.EQ, command))
    for name in ("fcntl", "fcntl64"):
        # The grader shares the file of prints, and could not read it with O_DIRECT set.
        allow(name, (1, seccomp.EQ, fcntl.F_SETFL), (2, seccomp.MASKED_EQ, os.O_DIRECT, 0))
    # asyncio wakes itself through a pair of stream sockets, which can reach only each other.
    allow("socketpair", (0, seccomp.EQ, AF_UNIX), (1, seccomp.MASKED_EQ, 0xF, SOCK_STREAM))
    allow("sendto", (4, seccomp.EQ, 0))
    allow("prlimit64", (0, seccomp.EQ, 0))
    # clone3 hides its flags behind a pointer. Told that it does not exist, libc uses clone.
    _add(rules, seccomp.ERRNO(errno.ENOSYS), "clone3")
    return rules


def _worker_rules(may_fork: bool) -> "seccomp.SyscallFilter":
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = partial(_add, rules, seccomp.ERRNO(errno.EPERM))
    for name in TEMPLATE_ONLY:
        refuse(name)
    for name in ("kill", "tgkill"):
        refuse(name, (0, seccomp.NE, OWN_PID))
    if not may_fork:
        refuse("clone", (0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
    # Recursive programs often ask for a larger stack. It is large already, so that call reports
    # success and does nothing. No other limit can be set.
    setting = (2, seccomp.NE, 0)
    _add(rules, seccomp.ERRNO(0), "prlimit64", (1, seccomp.EQ, resource.RLIMIT_STACK), setting)
    refuse("prlimit64", (1, seccomp.NE, resource.RLIMIT_STACK), setting)
    return rules


def _add(rules: "seccomp.SyscallFilter", action: int, name: str, *tests: tuple[int, ...]) -> None:
    if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
        rules.add_rule(action, name, *(seccomp.Arg(*test) for test in tests))


def _compile(rules: Callable[[], "seccomp.SyscallFilter"]) -> bytes:
    """The filter as a program for the kernel. It is empty if this system cannot make one."""
    if seccomp is None:
        return b""
    reading, writing = os.pipe()  # No filter is longer than a pipe holds.
    with open(reading, "rb") as program:
        with open(writing, "wb") as file, suppress(OSError):
            rules().export_bpf(file)
        return program.read()


def _load(program: bytes) -> bool:
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))  # struct sock_fprog
    zero = ctypes.c_ulong(0)
    return not (
        _prctl(PR_SET_NO_NEW_PRIVS, ctypes.c_ulong(1), zero, zero, zero)
        or _prctl(PR_SET_SECCOMP, ctypes.c_ulong(SECCOMP_MODE_FILTER), header, zero, zero)
    )


_prctl = ctypes.CDLL(None).prctl
_TEMPLATE = _compile(_template_rules)
_WORKER = {may_fork: _compile(partial(_worker_rules, may_fork)) for may_fork in (False, True)}
