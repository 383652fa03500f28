"""`--scheduler`, against a real scheduler and two workers on loopback."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from glob import glob
from importlib.util import find_spec

import psutil
import pytest
import trustme
from batch_support import HALF, SOLVED, Class
from classroom.test_private_seed import COURSE as OWN_COURSE
from plugin_support import RIGHT, UNPRUNED, copied_example
from runner.test_confinement import eventually
from support import ROOT, invoke, run, small_course, write

pytestmark = pytest.mark.skipif(not find_spec("distributed"), reason="It needs dask.")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
MAZE = "kind: search\nalgorithm: bfs\nlayout: porch\nproblem: food\n"


@contextmanager
def dask_cluster(folder, workers, *flags):
    """Gives the scheduler's address and the workers' processes."""
    started = []

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *map(str, (*arguments, *LOOPBACK, *flags))]
        started.append(psutil.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        dask("scheduler", "--port", 0, "--scheduler-file", folder / "scheduler.json")
        address = None
        while not address:
            assert started[0].poll() is None
            time.sleep(0.05)
            with suppress(OSError, ValueError):
                address = json.loads((folder / "scheduler.json").read_bytes())["address"]
        for _ in range(workers):
            dask("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", folder)
        yield address, started[1:]
    finally:
        for process in started:
            with suppress(psutil.Error):
                process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with dask_cluster(tmp_path, 2) as running:
        yield running


def is_grading(worker):
    """Of its children, only the zygote has grandchildren. Another may end at any time."""
    with suppress(psutil.NoSuchProcess):
        return any(server.children() for child in worker.children() for server in child.children())
    return False


@pytest.mark.sweep
def test_results_equal_a_local_runs_also_when_a_worker_is_killed(tmp_path, cluster):
    address, workers = cluster
    cases = {"bfs/maze": MAZE, "ucs/many": "kind: search\nalgorithm: ucs\ngenerate: {count: 20}"}
    room = Class(tmp_path, small_course(tmp_path / "course", cases), invoke)
    shutil.copytree(ROOT / "layouts", tmp_path / "layouts")
    work = dict.fromkeys("abcd", SOLVED) | {"e": HALF}
    room.hand_in({f"{id}/search.py": room.waiting(code) for id, code in work.items()})
    room.run("-j", 2, "--timeout", 100, "--seed", 1)
    assert room.column() == {"a": "2", "b": "2", "c": "2", "d": "2", "e": "1"}
    local, room.out = room.written(), tmp_path / "remote"
    arguments = room.arguments("--scheduler", address, "--no-tls", "--timeout", 100, "--seed", 1)
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    room.hold()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as batch:
        while not (busy := list(filter(is_grading, workers))):
            assert batch.poll() is None, batch.stdout.read()
            time.sleep(0.02)
        # The workers get the course from the batch, and not from the disk.
        shutil.rmtree(room.course)
        shutil.rmtree(tmp_path / "layouts")
        busy[0].kill()
        room.release()
        output = batch.communicate(timeout=120)[0]
    assert batch.returncode == 0, output
    assert room.written() == local

    # The worker that is left has never seen this course's plug-in.
    room = Class(tmp_path / "games", copied_example(tmp_path / "games" / "course"), run)
    room.hand_in({"a/games.py": RIGHT, "b/games.py": UNPRUNED})
    room.run("--scheduler", address, "--no-tls")
    assert room.column() == {"a": "10", "b": "4"}

    # Neither the worker that was killed in mid-task nor one that is told to stop leaves any code.
    assert glob(f"{tmp_path}/grader-*/**/*.py", recursive=True)
    next(worker for worker in workers if worker is not busy[0]).terminate()
    assert eventually(lambda: not glob(f"{tmp_path}/grader-*/**/*.py", recursive=True))


def test_a_bad_address_names_the_fix(tmp_path):
    room = Class(tmp_path, small_course(tmp_path / "course"))
    room.hand_in({"a/search.py": SOLVED})
    done = run(*room.arguments("--scheduler", "nonsense://127.0.0.1", "--no-tls"))
    assert (done.status, "dask scheduler" in done.err) == (2, True)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "127.0.0.1:{}", "ws://127.0.0.1:{}"])
def test_a_scheduler_without_tls_is_refused_before_anything_is_sent(room, address):
    room.hand_in({"a/search.py": SOLVED})
    with socket.create_server(("127.0.0.1", 0)) as server:
        done = room.run("--scheduler", address.format(server.getsockname()[1]), status=2)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "--no-tls" in done.err
    assert not room.out.exists()


def certificates(folder):
    """The files of a new authority, and of one key with its certificate."""
    folder.mkdir()
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    own = authority.issue_cert("127.0.0.1")
    own.private_key_and_cert_chain_pem.write_to_path(folder / "key.pem")
    return folder / "ca.pem", folder / "key.pem"


def test_a_class_is_graded_over_tls_and_only_with_the_clusters_certificates(tmp_path, monkeypatch):
    def batch(ca, key):
        settings = {"CA_FILE": ca, "CLIENT__CERT": key}
        env = {f"DASK_DISTRIBUTED__COMM__TLS__{name}": str(path) for name, path in settings.items()}
        return run(*room.arguments("--scheduler", address), env=env)

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    room = Class(tmp_path, write(tmp_path / "course", OWN_COURSE))
    room.hand_in({"a/sums.py": "def half(n): return n * 0.5", "b/sums.py": "half = abs"})
    ca, key = certificates(tmp_path / "ours")
    flags = ["--protocol", "tls", "--tls-ca-file", ca, "--tls-cert", key]
    with dask_cluster(tmp_path, 1, *flags) as (address, _):
        assert address.startswith("tls://127.0.0.1:")
        without = run(*room.arguments("--scheduler", address))
        strangers = batch(*certificates(tmp_path / "theirs"))
        for refused in (without, strangers):
            assert (refused.status, "distributed.comm.tls" in refused.err) == (2, True)
        assert not room.out.exists()
        assert batch(ca, key).status == 0
    assert room.column() == {"a": "1", "b": "0"}
