"""Grade every test program on all the questions, and on its own under many seeds.

python benchmarks/verdicts.py [--seeds N] [--own-only] [--match TEXT] [--course NAME] [-j N]
"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from programs import ELECTIVES, PROGRAMS
from programs.catalog import CALLERS, MOST_CELLS, MOST_NODES, generated_examples

from grader.assignment import grade
from grader.grading import explain
from grader.grading.pool import cores, side_by_side


class Tally:
    def __init__(self):
        self.runs = defaultdict(list)
        """For each claim, whether it held in each run."""
        self.sizes = defaultdict(list)
        self.shrinking = []

    def record(self, claim, run, complaints):
        self.runs[claim].append(not complaints)
        for complaint in complaints:
            print(f"{run}: {complaint}", flush=True)

    def own_question(self, program, folder, seed):
        result, seconds = timed_shrinking(program, folder, seed)
        [question], run = result.questions, f"{program.id}, seed {seed}"
        if program.correct:
            self.record("Correct programs earn their due", run, program.complaints(result))
            return
        self.runs["Bugs lose points"].append(question.score < question.max_score)
        self.record("Bugs are caught, named and shrunk as due", run, program.complaints(result))
        if seconds:
            self.shrinking.append((seconds, run))
        for _, example in [] if program.needs_size else generated_examples(question):
            self.sizes["nodes" if "graph" in example.input else "open cells"].append(example.size)

    def other_questions(self, program, folder):
        others = [question for question in program.course.files if question != program.question]
        if program.question == "capsules":  # The reference's heuristic reads its own encoding.
            others.remove("capsules_heuristic")
        callers = () if program.correct else CALLERS.get(program.question, ())
        lost = [
            f"lost points in {question.id}"
            for question in grade(folder, program.course, questions=others).questions
            if not question.full_marks and question.id not in callers
        ]
        self.record("Unrelated questions lose nothing", program.id, lost)

    def add(self, other):
        for ours, theirs in ((self.runs, other.runs), (self.sizes, other.sizes)):
            for key, values in theirs.items():
                ours[key] += values
        self.shrinking += other.shrinking

    def report(self):
        for claim, held in self.runs.items():
            print(f"{claim}: {sum(held)} of {len(held)} runs")
        for unit, sizes in self.sizes.items():
            aim = MOST_NODES if unit == "nodes" else MOST_CELLS
            print(
                f"Counterexamples in {unit}: median {median(sizes):g}, largest {max(sizes)}, "
                f"{sum(size <= aim for size in sizes)} of {len(sizes)} at most {aim}"
            )
        if self.shrinking:
            seconds = [spent for spent, _ in self.shrinking]
            longest, run = max(self.shrinking)
            print(
                f"Shrinking adds to a question: median {median(seconds):.2f} s, "
                f"longest {longest:.2f} s ({run}), {sum(s > 1 for s in seconds)} over 1 s"
            )


def timed_shrinking(program, folder, seed):
    """The result on the program's own question, and the wall-clock seconds spent shrinking."""
    shrink, spans = explain._shrunk, []

    def timed(*arguments):
        start = time.perf_counter()
        smallest = shrink(*arguments)
        spans.append(time.perf_counter() - start)
        return smallest

    with patch.object(explain, "_shrunk", timed):
        return grade(folder, program.course, seed=seed, **program.options), sum(spans)


def chosen(options):
    listed = {None: PROGRAMS + ELECTIVES, "default": PROGRAMS, "electives": ELECTIVES}
    return [program for program in listed[options.course] if options.match in program.id]


def sweep(options, first):
    """One process's share of the programs."""
    programs, tally = chosen(options)[first :: options.jobs], Tally()
    with tempfile.TemporaryDirectory() as root:
        folders = [(program, program.submit(Path(root, program.id))) for program in programs]
        # Seeds go outermost, as the course keeps the inputs of only the latest.
        for seed in range(1, options.seeds + 1):
            for program, folder in folders:
                tally.own_question(program, folder, seed)
        for program, folder in [] if options.own_only else folders:
            tally.other_questions(program, folder)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=20, help="use seeds 1 to this (default 20)")
    parser.add_argument("--own-only", action="store_true", help="skip the other questions")
    parser.add_argument("--match", default="", help="only programs whose id holds this text")
    parser.add_argument("--course", choices=["default", "electives"], help="only its programs")
    parser.add_argument("-j", "--jobs", type=int, default=cores(), help="how many at once")
    options = parser.parse_args()
    if not (programs := chosen(options)):
        parser.error(f"No program's id holds '{options.match}'. An id is like dfs/recursive.")
    correct, tally = sum(program.correct for program in programs), Tally()
    print(f"{correct} correct programs, {len(programs) - correct} with one bug", flush=True)
    for share in side_by_side(partial(sweep, options), range(options.jobs), options.jobs):
        tally.add(share)
    tally.report()
    return 0 if all(map(all, tally.runs.values())) else 1


if __name__ == "__main__":
    sys.exit(main())
