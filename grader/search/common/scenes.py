"""What all the scenes of the page need: the folder of their scripts, and numbers for JSON."""

import math
from pathlib import Path

from grader.authoring import number

HERE = Path(__file__).parent


def short(value: float | None) -> float | str | None:
    """Give the number in few digits, and as text where JSON has no such number."""
    if value is None:
        return None
    if not math.isfinite(value):
        return number(value)
    if value == int(value) and abs(value) < 1e12:
        return int(value)
    return float(number(value))
