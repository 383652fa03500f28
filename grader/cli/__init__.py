"""The `grader` command."""

import sys


def main() -> None:
    # The keeper starts up on another core while this process does its own imports.
    if sys.argv[1:2] in ([], ["grade"]) or sys.argv[1].startswith("-"):
        from grader.runner.launch import warm_up

        warm_up()
    from grader.cli.group import run

    run()
