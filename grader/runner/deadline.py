"""Stop a submission's code at a time limit, with no signal and no thread.

Python calls back at each loop and each call in that code. So a long call into C, or a sleep, is
not stopped.
"""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from grader.runner.worker.stopwatch import STOPWATCH

STEPS = 100
"""The clock is read only once in this many callbacks, as reading it is slow."""


class OutOfTime(BaseException):
    """It is no Exception, so that `except Exception` lets it through."""


class Deadline:
    """Raises `OutOfTime` in the files that `owns` accepts, once the stopwatch passes `seconds`."""

    slowdown = 4.0
    """Code runs about this many times as slowly while it is watched, so it gets that long."""

    def __init__(self, owns: Callable[[str], bool]) -> None:
        self.seconds = 0.0
        self._owns = owns
        self._steps_left = 0

    def watch(self) -> None:
        """Call it before each request. It sets the trace function, which the caller puts back."""
        self._steps_left = STEPS

    def close(self) -> None:
        """Stop watching."""

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left > 0:
            return
        # The count stays at zero, so that code which swallows the exception meets it again.
        if STOPWATCH.is_running and STOPWATCH.read() > self.seconds:
            raise OutOfTime
        self._steps_left = STEPS


class _Tracing(Deadline):
    """For Python 3.10 and 3.11. They stop tracing at an exception, so it is raised only once."""

    def watch(self) -> None:
        super().watch()
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._owns(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _has_empty_loop(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._step()
        return self._on_line


@lru_cache(maxsize=1000)
def _has_empty_loop(code: CodeType) -> bool:
    """`while True: pass` is one instruction that jumps to itself, and so never starts a line."""
    jumps = (step for step in dis.get_instructions(code) if step.opname.startswith("JUMP"))
    return any(jump.argval == jump.offset for jump in jumps)


class _Monitoring(Deadline):
    def __init__(self, owns: Callable[[str], bool]) -> None:
        super().__init__(owns)
        self._own_files: set[str] = set()
        self._api: Any = vars(sys)["monitoring"]
        # The numbers 0 and 1 are for debuggers and for coverage. The reference needs one too.
        self._tool = next(tool for tool in (3, 4, 5, 2) if not self._api.get_tool(tool))
        self._api.use_tool_id(self._tool, "grader")
        events = self._api.events
        self._api.register_callback(self._tool, events.JUMP, self._on_event)
        self._api.register_callback(self._tool, events.PY_START, self._on_event)
        self._api.set_events(self._tool, events.JUMP | events.PY_START)
        self._api.restart_events()

    def close(self) -> None:
        self._api.set_events(self._tool, 0)
        self._api.free_tool_id(self._tool)

    def _on_event(self, code: CodeType, *offsets: int) -> object:
        if code.co_filename not in self._own_files:
            if not self._owns(code.co_filename):
                return self._api.DISABLE
            self._own_files.add(code.co_filename)
        self._step()
        return None


def new_deadline(owns: Callable[[str], bool]) -> Deadline:
    if hasattr(sys, "monitoring"):
        return _Monitoring(owns)
    return _Tracing(owns)
