"""The `grader` command."""

import gc
import sys


def main() -> None:
    # The keeper starts up on another core while this process does its own imports.
    if sys.argv[1:2] in ([], ["grade"]) or sys.argv[1].startswith("-"):
        from grader.runner.launch import warm_up

        warm_up()
    # Tables of states hold no cycles, so frequent collections would only walk them in vain.
    gc.set_threshold(100_000)
    from grader.cli.group import run

    try:
        run()
    finally:
        gc.freeze()  # Spares the collection at exit.
