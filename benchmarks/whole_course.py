"""Time and memory to grade the reference: python benchmarks/whole_course.py [OTHER] [-q QUESTION]...

OTHER is a checkout of another commit, which grades its own reference on its own course.
"""

import sys
from pathlib import Path

from measure import GRADER, ROOT, cold_and_warm, medians, passing_seconds, watched

ROUNDS = 7

if __name__ == "__main__":
    flags = sys.argv[1:]
    other = [Path(flags.pop(0))] if flags and not flags[0].startswith("-") else []
    command = [*GRADER, "grade", ROOT / "reference", *flags]
    theirs = [*GRADER, "grade", "reference", *flags]
    rounds = [
        (*cold_and_warm(command), *(passing_seconds(theirs, folder) for folder in other))
        for _ in range(ROUNDS)
    ]
    cold, warm, *before = medians(rounds)
    print(f"cold: {cold:.2f} s, warm: {warm:.2f} s, {watched(command).megabytes:.0f} MB")
    for seconds in before:
        print(f"the other: {seconds:.2f} s, so {cold / seconds:.2f} and {warm / seconds:.2f} of it")
