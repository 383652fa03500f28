"""Where a class's CPU time goes: python benchmarks/floor SUBMISSIONS [--course COURSE]

The floor is the time in the students' own code, found by sampling the workers. SUBMISSIONS holds
a folder for each submission. They are graded in turn, as by `grader batch -j 1`. It needs Linux.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from grader.assignment import grade, open_course


def graded(name, submissions, scratch):
    """The CPU seconds of the judge, and those of all the processes that it started."""
    course = open_course(name)
    sampler = {"sampler": shutil.copy(Path(__file__).with_name("sampler.py"), scratch)}
    workers_for = course.topics.workers_for
    course.topics.workers_for = lambda *arguments: workers_for(*arguments) | sampler
    for folder in sorted(shutil.copytree(submissions, scratch / "submissions").iterdir()):
        cases = (case for question in grade(folder, course).questions for case in question.cases)
        assert all(case.status != "grader_error" for case in cases), folder.name
    family = psutil.Process().children(recursive=True)
    return time.process_time(), sum(sum(member.cpu_times()[:4]) for member in family)


def main(options):
    owners, places = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        judge, others = graded(options.course, options.submissions, scratch)
        for line in (scratch / "samples").read_text().splitlines():
            seconds, owner, place = line.split("\t")
            owners[owner] += float(seconds)
            places[place] += float(seconds)
    parts = {
        "the students' own code (the floor)": owners["students"],
        "our stand-ins for game.py and the like": owners["stand-ins"],
        "our other code in the workers": owners["workers"],
        "starting and ending processes": others - owners.total(),
        "the judge": judge,
        "in all": judge + others,
    }
    for name, seconds in parts.items():
        print(f"{name:40} {seconds:6.1f} s {seconds / (judge + others):5.0%}")
    del places[""]
    for place, seconds in places.most_common(options.functions):
        print(f"  {seconds:6.2f} s  {place}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=Path)
    parser.add_argument("--course", default="cs188")
    parser.add_argument("--functions", type=int, default=0, help="list our slowest in the workers")
    main(parser.parse_args())
