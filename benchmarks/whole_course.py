"""Time and memory to grade the reference: python benchmarks/whole_course.py [-q QUESTION]..."""

import sys

from measure import GRADER, ROOT, median_seconds, watched

if __name__ == "__main__":
    command = [*GRADER, "grade", ROOT / "reference", *sys.argv[1:]]
    cost = watched(command)
    assert cost.status == 0, "the reference lost points"
    seconds, bare = median_seconds(command), median_seconds([sys.executable, "-c", "pass"], 15)
    print(f"{seconds:.2f} s ({seconds / bare:.0f} starts of Python), {cost.megabytes:.0f} MB")
