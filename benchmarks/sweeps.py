"""Run the rows of wide tables, and the long tests, that plain `pytest` leaves out.

python benchmarks/sweeps.py [OPTIONS AND PATHS FOR PYTEST]
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    command = [sys.executable, "-m", "pytest", "-m", "sweep", "-n", "auto", *sys.argv[1:]]
    sys.exit(subprocess.call(command, cwd=Path(__file__).resolve().parents[1]))
