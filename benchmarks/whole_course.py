"""Time and memory to grade the reference: python benchmarks/whole_course.py [OTHER] [-q QUESTION]...

OTHER is a checkout of another commit, which grades its own reference on its own course.
"""

import statistics
import sys
from pathlib import Path

from measure import GRADER, ROOT, cold_and_warm, medians, watched

ROUNDS = 15

if __name__ == "__main__":
    flags = sys.argv[1:]
    other = [Path(flags.pop(0))] if flags and not flags[0].startswith("-") else []
    command = [*GRADER, "grade", ROOT / "reference", *flags]
    theirs = [*GRADER, "grade", "reference", *flags]
    rounds = [
        (*cold_and_warm(command), *(cold_and_warm(theirs, folder)[0] for folder in other))
        for _ in range(ROUNDS)
    ]
    cold, warm, *before = medians(rounds)
    print(f"cold: {cold:.3f} s, warm: {warm:.3f} s, {watched(command).megabytes:.0f} MB")
    for seconds in before:
        ratio = statistics.median(ours / theirs for ours, _, theirs in rounds)
        print(
            f"the other, cold: {seconds:.3f} s. In the median round, ours takes {ratio:.2f} of it."
        )
