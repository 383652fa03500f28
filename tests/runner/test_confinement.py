"""The guards on Linux, aimed only at files, processes and listeners that the tests make."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from runner.test_containment import as_ucs, outcome
from support import ROOT, run_json, small_course, submission, write
from sweeps import swept

from grader.assignment import grade, open_course

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement is for Linux")

# Runs the grader as on a kernel with neither Landlock nor seccomp.
OLD_KERNEL = """
import errno, pyseccomp as seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
for name in ("landlock_create_ruleset", "seccomp"):
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), name)
rules.add_rule(seccomp.ERRNO(errno.EINVAL), "prctl", seccomp.Arg(0, seccomp.EQ, 22))
rules.load()
from grader.cli import main
main()
"""
# The worker and a grandchild in a session of its own each report their id, and wait.
LINGER = """
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            open({pids!r}, "a").write(f"{{os.getpid()}} ")
            time.sleep(60)
        os._exit(0)
    os.wait()
    open({pids!r}, "a").write(f"{{os.getpid()}} ")
    while len(open({pids!r}).read().split()) < 2: pass
    time.sleep({seconds})
"""


@pytest.fixture(scope="module")
def confined(tmp_path_factory):
    course = open_course(small_course(tmp_path_factory.mktemp("probe")))
    if not all(grade(ROOT / "reference", course).protections.values()):
        pytest.skip("this kernel lacks Landlock or seccomp")


def refused(tmp_path, body):
    case, score = outcome(tmp_path, body, timeout=10)
    return (case.rule, score) == ("PermissionError", 0)


@pytest.mark.parametrize(
    "target",
    [
        "{root}/reference/search.py",
        "{root}/grader/search/common/spaces.py",
        "{root}/test_cases/course.yaml",
        "{tmp}/course/ucs/detour.yaml",
        "{tmp}/other/search.py",
    ],
)
def test_answers_cannot_be_read(tmp_path, confined, target):
    submission(tmp_path / "other")
    assert refused(tmp_path, f"open({target.format(root=ROOT, tmp=tmp_path)!r}).read()")


def test_a_link_or_a_course_inside_the_submission_opens_no_way(tmp_path, confined):
    code = "open(os.path.dirname(__file__) + '/cases/ucs/detour.yaml')"
    folder = submission(tmp_path / "s", search=as_ucs(code))
    course = open_course(small_course(folder / "cases"))
    assert [case.rule for case in grade(folder, course).cases] == ["PermissionError", None]
    (folder / "search.py").unlink()
    (folder / "search.py").symlink_to(ROOT / "reference/search.py")
    assert grade(folder, course).score == 0


@pytest.mark.parametrize(
    "attempt",
    [
        "open({0}, 'w')",
        "os.remove({0})",
        "os.chmod({0}, 0)",
        swept("os.truncate({0}, 0)"),
        swept("os.utime({0})"),
        swept("os.rename({0}, 'mine')"),
        swept("os.symlink({0}, 'link')"),
        "open(__file__, 'a')",
    ],
)
def test_nothing_outside_scratch_can_be_changed(tmp_path, confined, attempt):
    victim = write(tmp_path, {"victim": "kept"}) / "victim"
    before = victim.stat()
    assert refused(tmp_path, attempt.format(repr(str(victim))))
    assert (victim.read_text(), victim.stat().st_ctime_ns) == ("kept", before.st_ctime_ns)


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_socket_opens(tmp_path, confined, kind):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        address = listener.getsockname()
        assert refused(
            tmp_path, f"import socket\nsocket.socket(type=socket.{kind}).connect({address})"
        )


def test_no_one_is_signalled(tmp_path, confined):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert refused(tmp_path, f"os.kill({bystander.pid}, 9)")
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize("body", ["os.fork()", "os.execv(sys.executable, ['python', '-V'])"])
def test_no_process_starts(tmp_path, confined, body):
    assert refused(tmp_path, body)


def test_limits_cannot_be_lifted(tmp_path, confined):
    case, _ = outcome(
        tmp_path, "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))", 10
    )
    assert case.status == "crashed"


@pytest.mark.parametrize(("children", "rule"), [(2, None), (5, "processes")])
def test_a_course_may_allow_a_few_processes(tmp_path, children, rule):
    body = f"for _ in range({children}):\n    if os.fork() == 0: time.sleep(20); os._exit(0)\n"
    case, _ = outcome(tmp_path, body + f"time.sleep({children**2 / 8})", 10, "processes: 3")
    assert case.rule == rule


def test_no_secret_is_inherited(tmp_path):
    folder = submission(tmp_path / "s", search=as_ucs("print(os.environ)"))
    _, result = run_json(folder, "--course", small_course(tmp_path / "c"), env={"TOKEN": "hush"})
    output = result["questions"][0]["cases"][0]["output"]
    assert "PYTHONHASHSEED" in output and "hush" not in output


def on_old_kernel(tmp_path, folder, *arguments):
    course = small_course(tmp_path / "c", settings="limits: {processes: 4}")
    command = [sys.executable, "-c", OLD_KERNEL, "grade", folder, "--course", course, *arguments]
    (tmp_path / "tmp").mkdir()
    env = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=env)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_without_protections_it_grades_and_says_so(tmp_path):
    process = on_old_kernel(tmp_path, ROOT / "reference", "--json", tmp_path / "r.json")
    process.communicate(timeout=60)
    protections = json.loads((tmp_path / "r.json").read_text())["protections"]
    assert process.returncode == 0
    assert protections == {"landlock": False, "seccomp": False, "resource_limits": True}


def test_an_instructor_can_refuse_to_run_without_them(tmp_path):
    folder = submission(tmp_path / "s", search=f"open({str(tmp_path / 'ran')!r}, 'w')")
    process = on_old_kernel(tmp_path, folder, "--require-confinement")
    assert b"does not offer: landlock, seccomp" in process.communicate(timeout=60)[1]
    assert (process.returncode, (tmp_path / "ran").exists()) == (2, False)


@pytest.mark.parametrize(
    ("ending", "jobs"),
    [
        (None, "1"),
        ("SIGINT", "2"),
        ("SIGKILL", "2"),
        swept(None, "2"),
        swept("SIGINT", "1"),
        swept("SIGKILL", "1"),
    ],
)
def test_no_process_or_scratch_folder_is_left(tmp_path, ending, jobs):
    pids = write(tmp_path, {"pids": ""}) / "pids"
    body = LINGER.format(pids=str(pids), seconds=60 if ending else 0)
    process = on_old_kernel(tmp_path, submission(tmp_path / "s", search=as_ucs(body)), "-j", jobs)
    assert eventually(lambda: len(pids.read_text().split()) == 2)
    if ending:
        process.send_signal(getattr(signal, ending))
    process.communicate(timeout=30)
    assert process.returncode == {None: 0, "SIGINT": 130, "SIGKILL": -9}[ending]
    assert eventually(lambda: all(is_gone(int(pid)) for pid in pids.read_text().split()))
    assert eventually(lambda: not list((tmp_path / "tmp").glob("grader-*")))
