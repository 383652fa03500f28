"""Read a download, and find each student's files in it."""

from functools import cache

import batch_support
from support import default_course, write

from grader.classroom.intake.archives import Unusable
from grader.classroom.intake.download import open_download
from grader.classroom.intake.sources import collect
from grader.classroom.intake.wanted import Wanted

SOLVED, HALF = (code.replace(b"\r\n", b"\n") for code in (batch_support.SOLVED, batch_support.HALF))
FRAMEWORK = {"grader/api.py": b"", "grader/rules/search.py": HALF, "test_cases/course.yaml": b""}


@cache
def wanted(interface=None):
    return Wanted.of(default_course(), interface)


def outcome(handin):
    try:
        return collect(handin.entries, wanted("cs188")).files
    except Unusable as fault:
        return fault


def read(path):
    with open_download(path, None, path.parent / "out", wanted()) as download:
        return download, {handin.id: outcome(handin) for handin in download.handins}


def staged(tmp_path, files):
    return read(write(tmp_path / "in" / "a", files).parent)[1]["a"]
