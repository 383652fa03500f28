"""A course of one function, and the ways in which a platform grades it."""

import json
import os
import subprocess
import sys
import zipfile

from batch_support import without_pool
from support import invoke, with_bytecode, write

CASE = "kind: function\nfunction: work.f\ngenerate: {count: 3, from: inputs.numbers}\n"
NUMBERS = "def numbers(random):\n    return (random.randrange(10**9),)\n"
TWICE = "def f(n):\n    return 2 * n\n"


def course_of(folder, solution=TWICE, settings="", files=None):
    """The question `q`, of 2 points, asks for `work.f`."""
    course = {
        "course.yaml": f"{settings}\nquestions: [{{id: q, points: 2}}]\n",
        "q/generated.yaml": CASE,
        "inputs.py": NUMBERS,
        "reference/work.py": solution,
    }
    return write(folder / "course", course | (files or {}))


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def succeeds(*arguments):
    done = without_pool(*arguments)
    assert done.status == 0, done.out + done.err
    return done


def verify(course):
    return invoke("verify", "--course", course, "--record", "--seeds", 1)


def unpacked_package(course, root, *flags):
    """The folder that Gradescope makes of the zip."""
    archive = root.with_suffix(".zip")
    succeeds("package", "gradescope", "--course", course, "--out", archive, *flags)
    with zipfile.ZipFile(archive) as files:
        files.extractall(root / "source")
    with_bytecode(root / "source")
    return root


def on_gradescope(root, submission):
    """The process that graded these files, and its results if it wrote any."""
    write(root / "submission", submission)
    command = [sys.executable, "-m", "grader.classroom.platforms.gradescope", root, "90", "0"]
    done = subprocess.run(
        [*command, "visible"], cwd=root / "source", capture_output=True, text=True
    )
    results = root / "results/results.json"
    return done, results.exists() and json.loads(results.read_bytes())


def on_classroom50(bundle, checkout):
    """The process that graded the checkout, and its result if it wrote one."""
    command = [sys.executable, "-m", "grader.classroom.platforms.classroom50", checkout]
    env = {**os.environ, "GITHUB_WORKSPACE": str(checkout)}
    done = subprocess.run(
        command, cwd=with_bytecode(bundle), env=env, capture_output=True, text=True
    )
    result = checkout / "result.json"
    return done, result.exists() and json.loads(result.read_bytes())
