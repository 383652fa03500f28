"""A run that stops leaves no earlier report, and no copy of a student's code."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from batch_support import Class
from support import ROOT, invoke, small_course, write


@pytest.mark.parametrize("fault", ["--course nowhere", "--seed x", "--no-such-flag", "-q"])
def test_no_earlier_report_is_left(tmp_path, fault):
    write(tmp_path, dict.fromkeys(["r.json", "r.xml", "r.html"], "earlier"))
    flags = ["--json", "r.json", "--junit=r.xml", "--html", "r.html"]
    words = fault.split()
    arguments = [*flags, *words] if fault == "-q" else [*words, *flags]
    assert invoke("grade", *arguments, cwd=tmp_path).status == 2
    assert not list(tmp_path.iterdir())


def test_help_and_a_refused_name_remove_nothing(tmp_path):
    write(tmp_path, {"r.json": "earlier", "work.py": "x = 1"})
    assert invoke("grade", "--json", "r.json", "--help", cwd=tmp_path).status == 0
    assert invoke("grade", "--json", "work.py", cwd=tmp_path).status == 2
    assert {path.read_text() for path in tmp_path.iterdir()} == {"earlier", "x = 1"}


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")
@pytest.mark.parametrize(("name", "send"), [("SIGTERM", "kill"), ("SIGHUP", "killpg")])
def test_a_signal_leaves_no_code_in_the_temporary_folder(tmp_path, name, send):
    room, temporary = Class(tmp_path, small_course(tmp_path / "course")), tmp_path / "tmp"
    temporary.mkdir()
    room.hand_in({"a/search.py": b"import time\ntime.sleep(60)\n"})
    process = subprocess.Popen(
        [sys.executable, "-m", "grader", *map(str, room.arguments())],
        env={**os.environ, "TMPDIR": str(temporary)},
        start_new_session=True,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )

    def copies():
        return [name for _, _, names in os.walk(temporary) for name in names if ".py" in name]

    while not copies():
        assert process.poll() is None
        time.sleep(0.01)
    getattr(os, send)(process.pid, getattr(signal, name))
    status = process.wait(30)
    assert not copies()
    assert status == 128 + getattr(signal, name)
    assert b"Traceback" not in process.communicate(timeout=30)[1]


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")
def test_ctrl_c_does_not_end_a_process_of_the_pool_while_it_starts(tmp_path):
    room = Class(tmp_path, small_course(tmp_path / "course"))
    room.hand_in({"a/search.py": (ROOT / "reference" / "search.py").read_bytes()})
    command = [sys.executable, "-m", "grader", *map(str, room.arguments())]
    process, interrupted = psutil.Popen(command, stderr=subprocess.PIPE), set()
    while process.poll() is None:
        with suppress(psutil.Error):
            for child in process.children():
                if "spawn_main" in " ".join(child.cmdline()):
                    child.send_signal(signal.SIGINT)
                    interrupted.add(child.pid)
        time.sleep(0.01)
    assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, len(interrupted)) == (0, 1)
