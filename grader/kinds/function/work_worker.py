"""Count the work that some code does, in steps that are the same on a quick and a slow machine."""

import sys
from collections.abc import Callable
from types import BuiltinMethodType, CodeType, FrameType, MethodType, ModuleType
from typing import Any

BLOCK = 4_096
STEPS_OF_A_BLOCK = 64
"""One line can do much work in C, as numpy does on an array. The memory that it takes shows that.

Less than a block is not counted, as Python's reuse of small objects would make the count vary.
"""
STEPS_WITH_NUMPY = 15
"""For a line of a function that uses numpy, whose calls are slow even for a single number."""


def steps_per_call(call: Callable[[], object], calls: int, limit: int) -> float:
    """The mean over so many calls, or over those that end within `limit` steps in all.

    A step is a line of Python that is run. If no call ends in time, the result is above `limit`.
    """
    import tracemalloc  # It is slow to import.

    outer = sys.gettrace()
    steps = 0
    memory = 0
    weights: dict[CodeType, int] = {}

    def count(frame: FrameType, event: Any, argument: object) -> Any:
        nonlocal steps, memory
        if steps > limit:  # Counting is slow. The call goes on, watched as it was before.
            tracemalloc.stop()
            sys.settrace(outer)
            return outer and outer(frame, event, argument)
        now, peak = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        steps += (peak - memory) // BLOCK * STEPS_OF_A_BLOCK
        memory = now
        if frame.f_code not in weights:
            weights[frame.f_code] = _steps_of_a_line(frame)
        steps += weights[frame.f_code]
        return count

    ended = 0
    tracemalloc.start()
    sys.settrace(count)
    try:
        for _ in range(calls):
            call()
            if steps > limit:
                break
            ended += 1
    finally:
        sys.settrace(outer)
        tracemalloc.stop()
    return steps / max(ended, 1)


def _steps_of_a_line(frame: FrameType) -> int:
    for name in frame.f_code.co_names:
        value = frame.f_globals.get(name)
        if isinstance(value, MethodType | BuiltinMethodType):
            value = value.__self__
        home = type(value).__module__
        if isinstance(value, ModuleType):
            home = value.__name__
        if str(home).partition(".")[0] == "numpy":
            return STEPS_WITH_NUMPY
    return 1
