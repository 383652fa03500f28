"""Grade the catalogue's programs in confined processes and in this process, and compare.

It also checks that each result, with its counterexamples, is read back whole from its file.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests"), str(ROOT)]

from programs import ELECTIVES, PROGRAMS  # noqa: E402

from grader.assignment import grade  # noqa: E402
from grader.grading.results import from_json  # noqa: E402
from grader.record import CaseResult, Result  # noqa: E402


def outline(case: CaseResult) -> dict[str, object]:
    return {
        "status": case.status,
        "rule": case.rule,
        "diagnosis": case.diagnosis,
        "input": case.counterexample and case.counterexample.input,
    }


def differences(confined: Result, here: Result) -> Iterator[str]:
    if confined.score != here.score:
        yield f"the score is {confined.score} in processes, and {here.score} in this one"
    for one, other in zip(confined.cases, here.cases, strict=True):
        keys = [key for key, value in outline(one).items() if outline(other)[key] != value]
        if keys:
            yield f"{one.id} differs in: {', '.join(keys)}"


def meets_a_limit(result: Result) -> bool:
    return any(case.rule in ("time", "memory") for case in result.cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="", help="only programs whose id holds this text")
    parser.add_argument("--every", type=int, default=1, help="only every Nth program")
    options = parser.parse_args()
    programs = [p for p in PROGRAMS + ELECTIVES if options.match in p.id and not p.hangs]
    chosen = programs[:: options.every]
    different = 0
    for program in chosen:
        with TemporaryDirectory() as scratch:
            folder = program.submit(Path(scratch, "submission"))
            confined = grade(folder, program.course, **program.options)
            faults = program.complaints(confined)
            if from_json(msgspec.json.encode(confined)) != confined:
                faults.append("its result is not read back whole")
            if not meets_a_limit(confined):
                here = grade(folder, program.course, in_process=True, **program.options)
                faults += differences(confined, here)
        different += bool(faults)
        for fault in faults:
            print(f"{program.id}: {fault}", flush=True)
    print(f"{len(chosen) - different} of {len(chosen)} programs are graded alike, and as expected.")
    sys.exit(bool(different))


if __name__ == "__main__":
    main()
