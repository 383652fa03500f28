"""Build submissions and courses, and run the grader on them."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unittest.mock import patch

from grader.assignment import open_course
from grader.cli.group import grader

ROOT = Path(__file__).resolve().parents[1]

CHAPTER = (
    *("tree_search", "state_space", "dominance", "agents"),
    *("hill_climbing", "annealing", "beam", "genetic"),
)
"""The questions that docs/more-cases.md describes."""

DETOUR = """\
kind: search
algorithm: ucs
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 3]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
"""


@cache
def default_course():
    """Shared, so that each test process generates its inputs once."""
    return open_course()


@cache
def electives_course():
    return open_course("electives")


def submission(folder, **appended):
    """A copy of the reference, with code appended to the named modules."""
    shutil.copytree(ROOT / "reference", folder, ignore=shutil.ignore_patterns("__pycache__"))
    for module, code in appended.items():
        with (folder / f"{module}.py").open("a", encoding="utf-8") as file:
            file.write("\n\n" + dedent(code))
    return folder


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).encode()
        (folder / name).write_bytes(data)
    return folder


def small_course(folder, cases=None, settings="", points=1):
    """A course of the given {"question/name": YAML} cases. By default, one each of ucs and bfs."""
    cases = cases or {"ucs/detour": DETOUR, "bfs/detour": DETOUR.replace("ucs", "bfs")}
    questions = dict.fromkeys(name.partition("/")[0] for name in cases)
    listed = "".join(f"  - {{id: {question}, points: {points}}}\n" for question in questions)
    files = {f"{name}.yaml": text for name, text in cases.items()}
    return write(folder, {**files, "course.yaml": f"{settings}\nquestions:\n{listed}"})


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, cwd=None, env=None, timeout=150):
    """`python -m grader` in a real process. It never ends in a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "GITHUB_ACTIONS": "", "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        stdin=subprocess.DEVNULL,
        timeout=timeout,
    )
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


def invoke(*arguments, cwd=os.curdir, env=None):
    """As `run`, but in this process, which spares the start-up. Workers are still real processes.

    It sees one core, as a pool costs more than a small course does. Give `-j` to have a pool.
    It is always this checkout's grader that runs, also in the folder of a hand-out.
    """
    out, err, status = io.StringIO(), io.StringIO(), None
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        working_in(cwd),
        patch.dict(os.environ, {"GITHUB_ACTIONS": "", **(env or {})}),
        patch("os.sched_getaffinity", lambda pid: {0}, create=True),
    ):
        try:
            grader([*map(str, arguments)], prog_name="grader")
        except SystemExit as end:
            status = end.code
    assert "Traceback (most recent call last)" not in err.getvalue(), err.getvalue()
    return Run(status, out.getvalue(), err.getvalue())


@contextmanager
def working_in(folder):
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def with_bytecode(folder):
    """Give the copy of the grader in `folder` our bytecode. Compiling it takes longer than a test."""
    for name, source, modified, bytecode in compiled_modules():
        copy = folder / name
        if copy.is_file() and copy.read_bytes() == source:
            os.utime(copy, (modified, modified))  # Bytecode is valid for one time of modification.
            compiled = Path(cache_from_source(copy))
            if not compiled.parent.is_dir():
                compiled.parent.mkdir()
            compiled.write_bytes(bytecode)
    return folder


@cache
def compiled_modules():
    """The name, the source, the time of modification and the bytecode of each of our modules."""
    modules = []
    for path in (ROOT / "grader").rglob("*.py"):
        compiled = Path(cache_from_source(path))
        if compiled.is_file():
            name = path.relative_to(ROOT)
            modules.append((name, path.read_bytes(), path.stat().st_mtime, compiled.read_bytes()))
    return modules


def run_json(folder, *arguments, command=run, **options):
    """Grade `folder`, and return the run and its result file."""
    path = Path(folder).parent / "result.json"
    done = command("grade", folder, "--json", path, *arguments, **options)
    return done, json.loads(path.read_text(encoding="utf-8"))


def invoke_json(folder, *arguments, **options):
    """As `run_json`, but in this process."""
    return run_json(folder, *arguments, command=invoke, **options)


def by_id(result):
    return {case.id: case for case in result.cases}


def scores(result):
    return {question.id: question.score for question in result.questions}
