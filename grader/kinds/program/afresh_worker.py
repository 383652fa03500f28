"""Make one run of a script start and end as a process of its own would, within the worker's."""

import atexit
import builtins
import gc
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.authoring import Submission

SETTINGS = ("argv", "stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")
STREAMS = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom, io.FileIO)


@contextmanager
def given_files(files: Mapping[str, str]) -> Iterator[None]:
    """Put a run's files into the working folder. Afterwards, it holds what it held before."""
    with ExitStack() as undo:
        for name, text in files.items():
            path = Path(name).absolute()
            for folder in reversed(path.parents):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(_quietly, folder.rmdir)
            if path.is_file():
                undo.callback(_quietly, partial(path.write_bytes, path.read_bytes()))
            else:
                undo.callback(_quietly, path.unlink)
            path.write_bytes(text.encode())
        yield


def _quietly(action: Callable[[], object]) -> None:
    with suppress(OSError):
        action()


@contextmanager
def as_main(submission: Submission, argv: list[str]) -> Iterator[dict[str, Any]]:
    """Gives the variables of a new module `__main__`, and then undoes what a script may change."""
    folder = os.getcwd()
    main = ModuleType("__main__")
    # The script's copy is there, so a path that is built on `__file__` finds the run's files.
    main.__file__ = os.path.join(folder, argv[0])
    submission.reload()
    with ExitStack() as undo:
        undo.callback(_reset_libraries, _log_handlers())
        undo.callback(_forget_copies, folder, set(sys.modules))
        undo.callback(os.chdir, folder)
        undo.callback(_put_back, os.environ, dict(os.environ))
        undo.callback(_put_back, vars(builtins), dict(vars(builtins)))
        undo.callback(vars(sys).update, {name: getattr(sys, name) for name in SETTINGS})
        undo.callback(sys.path.__setitem__, slice(None), list(sys.path))
        undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = main
        sys.argv = argv
        yield vars(main)
        # This closes its open files. After an exception, the report still needs the variables.
        vars(main).clear()


def _put_back(mapping: Any, before: Mapping[str, object]) -> None:
    for name in set(mapping) - set(before):
        del mapping[name]
    mapping.update({name: value for name, value in before.items() if mapping.get(name) != value})


def _forget_copies(folder: str, before: set[str]) -> None:
    """A script that adds its own folder to `sys.path` imports its helpers from the working one."""
    for name in sys.modules.keys() - before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(folder + os.sep):
            del sys.modules[name]


def _log_handlers() -> list[object]:
    if logging := sys.modules.get("logging"):
        return list(logging.root.handlers)
    return []


def _reset_libraries(log_handlers: list[object]) -> None:
    """These modules of Python's keep state that an ordinary script sets."""
    if fileinput := sys.modules.get("fileinput"):
        fileinput.close()
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.Context())
    if logging := sys.modules.get("logging"):
        logging.root.handlers[:] = log_handlers
        logging.root.setLevel(logging.WARNING)


@contextmanager
def ending_as_python_does(submission: Submission) -> Iterator[None]:
    """After the script, wait for its threads, and call the functions that it gave to `atexit`."""
    register = atexit.register
    waiting: list[Callable[[], object]] = []

    def note(function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> object:
        if not submission.owns(sys._getframe(1).f_code.co_filename):
            return register(function, *arguments, **keywords)
        waiting.append(partial(function, *arguments, **keywords))
        return function

    threads = _threads()
    vars(atexit)["register"] = note
    try:
        yield
    finally:
        vars(atexit)["register"] = register
    for thread in _threads() - threads:
        thread.join()
    for function in reversed(waiting):
        function()


def _threads() -> set[Any]:
    """Those that Python waits for before it ends."""
    if threading := sys.modules.get("threading"):
        others = set(threading.enumerate()) - {threading.current_thread()}
        return {thread for thread in others if not thread.daemon}
    return set()


def flush_open_files() -> None:
    """Python writes out a file that was never closed when it ends, so that counts as written."""
    streams = [one for one in gc.get_objects() if type(one) in STREAMS]
    for stream in streams:
        with suppress(Exception):
            stream.flush()
    for stream in streams:
        # If an `open(0)` were left to the collector, that would close the worker's own input.
        is_open_file = isinstance(stream, io.FileIO) and not stream.closed and stream.closefd
        if is_open_file and stream.fileno() in (0, 1):
            with suppress(OSError):
                stream.close()
