"""seccomp: allow the system calls that computing needs, and refuse all others."""

import errno
import fcntl
import os
import termios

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
"""
CLONE_THREAD = 0x10000
# F_SETOWN, which would let a file send signals, is not among these.
FCNTLS = (fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
IOCTLS = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)


def filter_syscalls(may_fork: bool) -> bool:
    if seccomp is None:
        return False
    try:
        _filter(may_fork).load()
    except OSError:
        return False
    return True


def _filter(may_fork: bool) -> "seccomp.SyscallFilter":
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            rules.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*c) for c in conditions))

    for name in ALLOWED.split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a read-only open truncate the file.
        for mask, value in ((os.O_TRUNC, 0), (os.O_WRONLY,) * 2, (os.O_RDWR,) * 2):
            allow(name, (flags, seccomp.MASKED_EQ, mask, value))
    for name, commands in (("fcntl", FCNTLS), ("fcntl64", FCNTLS), ("ioctl", IOCTLS)):
        for command in commands:
            allow(name, (1, seccomp.EQ, command))
    for name in ("kill", "tgkill"):
        allow(name, (0, seccomp.EQ, os.getpid()))
    allow("prlimit64", (0, seccomp.EQ, 0), (2, seccomp.EQ, 0))
    allow("clone", *([] if may_fork else [(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)]))
    # clone3 hides its flags behind a pointer. Told that it does not exist, libc uses clone.
    if seccomp.resolve_syscall(seccomp.Arch.NATIVE, "clone3") >= 0:
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return rules
