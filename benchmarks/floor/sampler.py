"""Loaded beside the topics' workers. Every millisecond of CPU time, it logs whose code is running."""

import os
import signal
from time import process_time

import grader

GRADER = os.path.dirname(grader.__file__) + os.sep
STAND_INS = os.path.join(GRADER, "search", "cs188", "names")
HERE = os.path.dirname(__spec__.origin)
SUBMISSIONS = os.path.join(HERE, "submissions")
# It is opened now, as a confined process could not open it.
LOG = os.open(os.path.join(HERE, "samples"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
latest = 0.0


def place(frame):
    """Time in a library belongs to the code that called it."""
    while frame:
        path, function = frame.f_code.co_filename, frame.f_code.co_name
        if path.startswith(SUBMISSIONS):
            return "students\t"
        if path.startswith(GRADER):
            owner = "stand-ins" if path.startswith(STAND_INS) else "workers"
            return f"{owner}\t{path.removeprefix(GRADER)} {function}"
        frame = frame.f_back
    return "workers\t"


def sample(number, frame):
    global latest
    spent, latest = process_time() - latest, process_time()
    os.write(LOG, f"{spent}\t{place(frame)}\n".encode())


def start():
    global latest
    latest = process_time()
    signal.signal(signal.SIGVTALRM, sample)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)


os.register_at_fork(after_in_child=start)
