"""How often a mutant of the reference gets a diagnosis, and how often that diagnosis is right.

Each mutant is graded on the questions that reach it, up to the first that it fails. What counts is
the failure that a student reads first. diagnoses.yaml says which diagnoses are right, and the
others are printed so that they can be labelled. Usage: diagnoses.py [SAMPLE] [QUESTION]...
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import yaml

from grader.assignment import grade, open_course
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.mutants.reach import reach, statements_in
from grader.grading.mutants.solutions import Mutant, mutants, squeezed
from grader.grading.selection import select
from grader.record import CaseResult
from grader.reports.ordering import first_failure

REFERENCE = Path(__file__).resolve().parents[1] / "reference"
LABELS = Path(__file__).with_suffix(".yaml")


def failure_of(mutant: Mutant, course: Course[Check], questions: list[str]) -> CaseResult | None:
    with TemporaryDirectory() as scratch:
        mutant.write(REFERENCE, folder := Path(scratch, "submission"))
        for question in questions:
            [result] = grade(folder, course, questions=[question], timeout=1).questions
            if result.failures:
                return first_failure(result)
    return None


def main(sample: int, questions: list[str]) -> None:
    course, code = open_course("default"), statements_in(REFERENCE)
    reached = {
        part.question.id: reach(code, [f for item in part.items for f in item.case.functions()])
        for part in select(course, questions=questions)
    }
    labels = {(*row[:3],): row[3] for row in yaml.safe_load(LABELS.read_text("utf-8")) or ()}
    pool = [
        (mutant, own)
        for mutant in mutants(REFERENCE)
        if (own := [q for q in reached if (mutant.file, mutant.function) in reached[q]])
    ]
    counts = Counter[str]()
    for mutant, own in Random(1).sample(pool, min(sample, len(pool))):
        if not (case := failure_of(mutant, course, own)):
            counts["full marks"] += 1
        elif not case.diagnosis:
            counts[f"{case.status}, no diagnosis"] += 1
        else:
            key = squeezed(mutant.old), squeezed(mutant.new), case.diagnosis.id
            counts[f"diagnosis, {labels.get(key, 'not labelled')}"] += 1
            if key not in labels:
                print(f"To label, from {case.id}: {[*key]}", flush=True)
    for outcome, count in sorted(counts.items()):
        print(f"{count:>4} of {counts.total()}  {outcome}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else sys.maxsize, sys.argv[2:])
