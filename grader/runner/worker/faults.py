"""Describe what went wrong in a submission, in its own frames only."""

import os
import sys
from collections.abc import Iterable
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NoReturn

from grader.notebook import notebook_name
from grader.runner.worker import cells, source
from grader.runner.worker.submission import PACKAGE, Missing, Submission, WrongResult, source_lines

Fault = dict[str, Any]
MAX_FRAMES = 8
MAX_ATTRIBUTES = 200
LOST_ERRORS = ("without setting an exception", "without exception set")
TOO_DEEP = "maximum recursion depth exceeded"


class Asleep(BaseException):
    """The wall clock ran out. Not an Exception, so that `except Exception` lets it through."""


class Breakpoint(Exception):
    """The submission asked for a debugger, but a worker has no keyboard."""


def refuse_debugger(*arguments: object, **keywords: object) -> NoReturn:
    raise Breakpoint


def interrupted(submission: Submission, frame: FrameType | None) -> Fault:
    stack = list(walk_stack(frame)) if frame else []
    return {"cause": "time", "frames": _frames(submission, reversed(stack))}


def is_out_of_memory(error: BaseException) -> bool:
    """With no room left even for a traceback, CPython may lose the MemoryError on its way up."""
    if type(error) is SystemError:
        return str(error).endswith(LOST_ERRORS)
    return isinstance(error, MemoryError)


def raised(submission: Submission, error: BaseException) -> Fault:
    if is_out_of_memory(error):
        _release(error)
    frames = _frames(submission, walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and submission.owns(error.filename):
        frames.append(_frame(submission, str(error.filename), error.lineno or 1, "<module>"))
    cause, text = _cause(error)
    if failure := cells.cause_of(error):
        text += f". {failure}"
    classes = [f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__]
    fault = {"cause": cause, "error": type(error).__name__, "text": text[:1000]}
    paths = [os.path.join(submission.folder, frame["file"]) for frame in frames]
    if cause == "stub":
        fault["text"] = _stub_name(submission, error)
        if frames and source.is_written(paths[-1], frames[-1]["line"]):
            fault["cause"] = "stub_left"
    elif isinstance(error, ImportError | AttributeError | TypeError | NameError):
        fault["hidden_file"] = source.hidden_file(submission, paths)
    return {**fault, "frames": frames, "classes": classes, **_attributes(submission, error)}


def _stub_name(submission: Submission, error: BaseException) -> str:
    """A method is named with its class. Python 3.10 does not know that, and names it alone."""
    codes = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
    own = [code for code in codes if submission.owns(code.co_filename)]
    if not own:
        return ""
    code = own[-1]
    if code.co_name == "<module>":
        return os.path.basename(code.co_filename)
    name: str = getattr(code, "co_qualname", code.co_name)
    return name.rpartition("<locals>.")[2][:200]


def _attributes(submission: Submission, error: BaseException) -> Fault:
    """What an object does have, if the submission was given it and asked for something else."""
    try:
        if not isinstance(error, AttributeError) or type(error.name) is not str:
            return {}
        module = type(error.obj).__module__
        own = submission.owns(getattr(sys.modules.get(module), "__file__", None))
        if own or module.partition(".")[0] in (PACKAGE, *sys.stdlib_module_names):
            return {}
        inherited = dir(tuple) if isinstance(error.obj, tuple) else ()
        names = [name for name in dir(error.obj) if name[0] != "_" and name not in inherited]
        # A property is not run: it may be slow, or count as a call.
        stored = getattr(error.obj, "__dict__", {})
        called = [n for n in names if callable(stored.get(n, getattr(type(error.obj), n, None)))]
        listed = [f"{name}()" if name in called else name for name in names[:MAX_ATTRIBUTES]]
        return {"attribute": error.name[:100], "attributes": listed}
    except Exception:
        return {}


def _is_debugger(error: BaseException) -> bool:
    modules = (frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__))
    return isinstance(error, Breakpoint) or any(name in ("bdb", "pdb") for name in modules)


def _cause(error: BaseException) -> tuple[str, str]:
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = ""
    if is_out_of_memory(error):
        return "memory", text
    if not isinstance(error, Asleep) and _is_debugger(error):
        return "debugger", ""
    if isinstance(error, RecursionError) and text.startswith(TOO_DEEP):
        text = TOO_DEEP  # The rest depends on how deep the stack was at the start.
    causes: dict[type[BaseException], str] = {
        Asleep: "asleep",
        Missing: "missing",
        WrongResult: "wrong_result",
        NotImplementedError: "stub",
    }
    return next((c for kind, c in causes.items() if isinstance(error, kind)), "exception"), text


def _release(error: BaseException) -> None:
    for frame, _ in walk_tb(error.__traceback__):
        try:
            frame.clear()
        except RuntimeError:  # It is still running.
            continue


def _frames(submission: Submission, stack: Iterable[tuple[FrameType, int]]) -> list[Fault]:
    own = [(frame, line) for frame, line in stack if submission.owns(frame.f_code.co_filename)]
    described = []
    for frame, line in own[-MAX_FRAMES:]:
        code = frame.f_code
        name = code.co_name
        # A fault at "<module>" means that a file did not load. A script's fault depends on its input.
        if name == "<module>" and frame.f_globals.get("__name__") == "__main__":
            name = "<script>"
        described.append(_frame(submission, code.co_filename, line or code.co_firstlineno, name))
    return described


def _frame(submission: Submission, path: str, line: int, function: str) -> Fault:
    return {
        "file": os.path.relpath(path, submission.folder).replace(os.sep, "/"),
        "line": line,
        "function": function,
        "source": _source(path, line).strip()[:200],
    }


def _source(path: str, line: int) -> str:
    try:
        lines = source_lines(path)
        if notebook_name(lines):  # A cell that is not valid Python is kept as comments.
            return lines[line - 1].removeprefix("#  ")
        return lines[line - 1]
    except (OSError, ValueError, IndexError):  # Code can claim any file and line.
        return ""
