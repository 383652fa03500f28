"""Hold `--course cs188` against a table of known verdicts on real submissions.

    python benchmarks/agreement.py SUBMISSIONS TABLE [--course COURSE] [--seed N]

TABLE is tab-separated, with a column `repo` and one for each question that holds `correct`,
`either` or `wrong:...`. The submission of `owner/name` is the folder SUBMISSIONS/owner+name.
"""

import argparse
import csv
from collections import Counter
from functools import cache, partial
from pathlib import Path

from grader.assignment import grade, open_course
from grader.grading.pool import cores, side_by_side

course_named = cache(open_course)


def graded(options, row):
    folder = options.submissions / row["repo"].replace("/", "+")
    return row, grade(folder, course_named(options.course), seed=options.seed)


def main(options):
    with options.table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    tally = Counter()
    for row, result in side_by_side(partial(graded, options), rows, cores()):
        for question in result.questions:
            label = row[question.id].partition(":")[0]
            faults = [case for case in question.failures if case.rule != "weak"]
            agrees = {"correct": not faults, "wrong": not question.full_marks}.get(label, True)
            tally[label] += 1
            tally[label, "agreed"] += agrees
            if not agrees or (options.verbose and faults):
                said = f"{faults[0].id}: {faults[0].message}" if faults else "no case fails"
                print(
                    f"{'agrees ' if agrees else 'DIFFERS'} {row['repo']} ({row[question.id]}) {said}"
                )
    print(f"correct, and no case fails: {tally['correct', 'agreed']} of {tally['correct']}")
    print(f"wrong, and points are lost: {tally['wrong', 'agreed']} of {tally['wrong']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--course", default="cs188")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--verbose", action="store_true")
    main(parser.parse_args())
