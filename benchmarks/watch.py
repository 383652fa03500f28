"""From a save to the verdict on the edited function: python benchmarks/watch.py [QUESTION]

`grader watch` watches all the questions. The ratio is to a cold `grader grade -q QUESTION`.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import GRADER, reference_with, timed

from grader.search.graph_search.worker import SEARCHES

SAVES = 9


def wait_for(text: str, process: subprocess.Popen) -> None:
    assert any(text in line for line in process.stdout), f"watch never said {text!r}"


def compare(folder: Path, question: str) -> None:
    file, saves, fresh = folder / "search.py", [], []
    code = file.read_text(encoding="utf-8")
    command = [*GRADER, "watch", folder]
    env = os.environ | {"GRADER_CACHE": str(folder.with_name("cache"))}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as process:
        try:
            wait_for("Watching for saves", process)
            # In turns, so that a slow spell of the machine hits both alike.
            for n in range(SAVES):
                fresh.append(timed([*GRADER, "grade", folder, "-q", question]).seconds)
                edited = re.sub(rf"def {SEARCHES[question]}\b", rf"# Save {n}\n\g<0>", code)
                start = time.perf_counter()
                file.write_text(edited, encoding="utf-8")
                wait_for(f"Your edit passes {question}", process)
                saves.append(time.perf_counter() - start)
                wait_for("Watching for saves", process)
        finally:
            process.terminate()
    save, grade = statistics.median(saves), statistics.median(fresh)
    print(f"{save:.3f} s from a save, {grade:.3f} s for grade -q: ratio {save / grade:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(reference_with(Path(scratch, "student"), ""), [*sys.argv[1:], "bfs"][0])
