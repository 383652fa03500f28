"""Build downloads, and run `grader batch` on them."""

import csv
import io
import json
import zipfile
from concurrent.futures import Future
from unittest.mock import patch

from support import ROOT, invoke, write

from grader.classroom.running import tasks

SOLVED = (ROOT / "reference" / "search.py").read_bytes()
STUB = (ROOT / "student" / "search.py").read_bytes()
HALF = SOLVED + b"\nuniform_cost_search = breadth_first_search\n"
"""Earns 1 of the small course's 2 points."""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(path, **dialect):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def without_pool(*arguments, **options):
    """As `invoke`, but this process judges a batch too, which spares the start of its pool.

    Workers are still real processes. It is for tests of what becomes of the results.
    """

    def one_by_one(function, jobs, width, fatal):
        tasks._opened.cache_clear()  # A new process would open the course anew.
        for job in jobs:
            outcome = Future()
            outcome.set_result(function(job))
            yield job, outcome

    with (
        patch("grader.classroom.running.local.isolated", one_by_one),
        patch("grader.classroom.running.grading.close_idle_servers"),  # It goes on using them.
    ):
        return invoke(*arguments, **options)


class Class:
    """A download, a course and a folder of grades, below one folder."""

    def __init__(self, folder, course, command=without_pool):
        """With `invoke` as the `command`, a batch has a pool. With `run`, it is a process too."""
        self.folder, self.course, self.command = folder, course, command
        self.input, self.out = folder / "in", folder / "out"

    def hand_in(self, files):
        write(self.input, files)

    def file(self, name, content):
        return write(self.folder, {name: content}) / name

    def waiting(self, code):
        """The same code, which does not load between `hold` and `release`."""
        path = str(self.folder / "hold")
        return (
            code + f"\nimport os, time\nwhile os.path.exists({path!r}): time.sleep(0.01)\n".encode()
        )

    def hold(self):
        self.file("hold", "")

    def release(self):
        (self.folder / "hold").unlink()

    def arguments(self, *more):
        return ["batch", self.input, "--out", self.out, "--course", self.course, "-j", 1, *more]

    def run(self, *more, status=0):
        done = self.command(*self.arguments(*more))
        assert done.status == status, done
        return done

    @property
    def rows(self):
        return {row["id"]: row for row in table(self.out / "grades.csv")}

    def column(self, heading="score"):
        return {id: row[heading] for id, row in self.rows.items()}

    def result(self, id):
        return json.loads((self.out / "results" / f"{id}.json").read_bytes())

    def feedback(self, id):
        return (self.out / "feedback" / f"{id}.txt").read_text(encoding="utf-8")

    def written(self):
        files = (path for path in self.out.rglob("[!.]*") if path.is_file())
        return {path.relative_to(self.out): path.read_bytes() for path in files}
