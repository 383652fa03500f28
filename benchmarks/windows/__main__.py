"""A student's whole path on Windows, under Wine: python benchmarks/windows PYTHON_EXE WORK [CHECK...]

It needs Linux with Wine, and a Python for Windows such as this one. Delete its lower-case `lib`
folder, which hides `Lib`:

    micromamba create -p FOLDER -c conda-forge --platform win-64 python=3.11

It installs the hand-out in the folder WORK, and exits with 1 if a check fails.
"""

import argparse
import shutil
import subprocess
import time
import traceback
from pathlib import Path

from checks import CHECKS
from wine import Machine


def passes(name: str, machine: Machine) -> bool:
    start, problem = time.monotonic(), ""
    try:
        CHECKS[name](machine)
    except Exception:
        problem = traceback.format_exc(-1)[-4000:]
    print(f"{'FAILED' if problem else 'passed'} {name} in {time.monotonic() - start:.0f} s")
    print(problem, end="", flush=True)
    return not problem


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("python", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("checks", nargs="*", help=f"By default, all: {', '.join(CHECKS)}.")
    options = parser.parse_args()
    if unknown := set(options.checks) - set(CHECKS):
        parser.error(f"There is no check named {min(unknown)}.")
    machine = Machine(options.python.resolve(), options.work.resolve())
    try:
        machine.install()
        shutil.rmtree(machine.home / "work", ignore_errors=True)
        failed = [name for name in options.checks or CHECKS if not passes(name, machine)]
    finally:
        # This ends what a failed check left running, in this Wine prefix alone.
        subprocess.run(["wineserver", "-k"], env=machine.environment)
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
