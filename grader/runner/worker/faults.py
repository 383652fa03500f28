"""Describe what went wrong in a submission, in its own frames only."""

import os
from collections.abc import Iterable
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from grader.runner.worker.submission import Missing, Submission, WrongResult, source_lines

Fault = dict[str, Any]
MAX_FRAMES = 8


class Asleep(BaseException):
    """The wall clock ran out. Not an Exception, so that `except Exception` lets it through."""


def interrupted(submission: Submission, frame: FrameType | None) -> Fault:
    stack = list(walk_stack(frame)) if frame else []
    return {"cause": "time", "frames": _frames(submission, reversed(stack))}


def raised(submission: Submission, error: BaseException) -> Fault:
    if isinstance(error, MemoryError):
        _release(error)
    frames = _frames(submission, walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and submission.owns(error.filename):
        frames.append(_frame(submission, str(error.filename), error.lineno or 1, "<module>"))
    cause, text = _cause(error)
    classes = [f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__]
    fault = {"cause": cause, "error": type(error).__name__, "text": text[:1000]}
    return {**fault, "frames": frames, "classes": classes}


def _cause(error: BaseException) -> tuple[str, str]:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = ""
    causes: dict[type[BaseException], str] = {
        Asleep: "asleep",
        Missing: "missing",
        WrongResult: "wrong_result",
        NotImplementedError: "stub",
        MemoryError: "memory",
    }
    return next((c for kind, c in causes.items() if isinstance(error, kind)), "exception"), text


def _release(error: BaseException) -> None:
    for frame, _ in walk_tb(error.__traceback__):
        try:
            frame.clear()
        except RuntimeError:  # It is still running.
            continue


def _frames(submission: Submission, stack: Iterable[tuple[FrameType, int]]) -> list[Fault]:
    own = [(f.f_code, line) for f, line in stack if submission.owns(f.f_code.co_filename)]
    return [
        _frame(submission, code.co_filename, line or code.co_firstlineno, code.co_name)
        for code, line in own[-MAX_FRAMES:]
    ]


def _frame(submission: Submission, path: str, line: int, function: str) -> Fault:
    return {
        "file": os.path.relpath(path, submission.folder).replace(os.sep, "/"),
        "line": line,
        "function": function,
        "source": _source(path, line).strip()[:200],
    }


def _source(path: str, line: int) -> str:
    try:
        return source_lines(path)[line - 1]
    except (OSError, ValueError, IndexError):  # Code can claim any file and line.
        return ""
