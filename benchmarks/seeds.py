"""The reference under many seeds: python benchmarks/seeds.py [SEEDS] [QUESTION]...

Correct code must earn full marks whatever the seed. The exit status is 1 if it ever does not.
"""

import os
import sys
import time

from measure import ROOT

from grader.assignment import grade, open_course

if __name__ == "__main__":
    seeds, questions = int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:]
    course, start, clean = open_course(), time.perf_counter(), 0
    for seed in range(1, seeds + 1):
        jobs = os.cpu_count() or 1
        result = grade(ROOT / "reference", course, questions=questions, seed=seed, jobs=jobs)
        failures = [case for case in result.cases if case.status != "passed"]
        clean += not failures and result.score == result.max_score
        for case in failures:
            print(f"seed {seed}: {case.id}: {case.message}")
    print(f"Full marks under {clean} of {seeds} seeds, in {time.perf_counter() - start:.0f} s")
    sys.exit(clean != seeds)
