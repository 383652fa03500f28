"""A worker for systems that cannot fork. With no fork server, it watches the grader itself."""

import json
import os
import sys
import threading
from contextlib import suppress

import psutil

from grader.runner.worker import serve


def main() -> None:
    grader = psutil.Process(int(sys.argv[1]))
    threading.Thread(target=_follow, args=(grader,), daemon=True).start()
    # Threads that a submission starts get this much, and so does a deep recursion on Windows.
    if sys.platform == "win32":
        threading.stack_size(100 * 2**20)
        thread = threading.Thread(target=serve.exit_after, args=(_serve,))
        thread.start()
        thread.join()
    else:
        serve.exit_after(_serve)


def _serve() -> None:
    requests, replies = os.dup(0), os.dup(1)
    # The grader sends nothing more until it is greeted, so this reads no request by mistake.
    with open(requests, "rb", closefd=False) as lines:
        setup = json.loads(lines.readline())
    serve.run(serve.prepare(setup), requests, replies)


def _follow(grader: psutil.Process) -> None:
    grader.wait()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)
