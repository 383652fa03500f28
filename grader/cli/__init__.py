"""The `grader` command."""

import gc
import os
import sys


def put_project_last(folder: str) -> None:
    """Keep a file such as `random.py` in `folder` from hiding the library of that name."""
    own = [path for path in sys.path if os.path.realpath(path) == os.path.realpath(folder)]
    sys.path[:] = [path for path in sys.path if path not in own] + own
    # The processes of a pool may be new interpreters, which would put the folder first again.
    os.environ["PYTHONSAFEPATH"] = "1"


def main() -> None:
    put_project_last(os.curdir)  # `python -m grader` puts it first.
    # The zygote starts up on another core while this process does its own imports.
    if sys.argv[1:2] in ([], ["grade"], ["batch"]) or sys.argv[1].startswith("-"):
        from grader.runner.launch import warm_up

        warm_up()
    # Tables of states hold no cycles, so frequent collections would only walk them in vain.
    gc.set_threshold(1_000_000)
    if sys.argv[1:2] == ["batch"]:  # This process draws pages, and templates do leave cycles.
        gc.set_threshold(5_000)
    from grader.cli.group import run

    try:
        run()
    finally:
        gc.freeze()  # Spares the collection at exit.
