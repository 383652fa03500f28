"""One run of a script: what it is given, and what the solution does on it."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from msgspec import Struct

from grader.authoring import Fault, NotRecorded, Reference, ReferenceFault, WrongResult, describe
from grader.kinds.program.worker import Outcome, RepeatRaisingRun, RunProgram, TryRun
from grader.values.effects import MAX_BYTES
from grader.values.exceptions import advice_on_slip, required_exception
from grader.values.nearby import nearby_lines
from grader.values.showing import shortened, shown

R = TypeVar("R", bound=RunProgram)
KEYS = ("input", "arguments", "files")
BAD_IN_A_NAME = re.compile(r'[\x00-\x1f\\:*?"<>|]')
"""Windows allows none of these, and students may use Windows."""
MAX_NAME = 200
MAX_FILES = 100
MAX_CHANGED = 20
TOO_LITTLE_INPUT = (
    "It asks for more input than the run has. Add lines to `input`. If the program is meant to "
    "read until the input ends, let the solution catch EOFError and stop"
)


class WrittenRun(Struct, frozen=True, omit_defaults=True):
    """An item of `runs`. A text stands for its lines as `input`, and for its words as `arguments`."""

    input: tuple[str, ...] | str = ()
    arguments: tuple[str, ...] | str = ()
    files: dict[str, str] = {}


class Run(NamedTuple):
    """A script, and all that it is given."""

    file: str
    lines: tuple[str, ...]
    arguments: tuple[str, ...]
    files: dict[str, str]

    @classmethod
    def of(cls, file: str, written: WrittenRun) -> "Run":
        """Raises `WrongResult`, with a clause that says why, for a run that cannot be made."""
        run = cls(file, _lines(written.input), _words(written.arguments), written.files)
        _check_text("its input", run.typed)
        _check_text("its arguments", "".join(run.arguments))
        if len(run.files) > MAX_FILES:
            raise WrongResult(f"it has more than {MAX_FILES} files")
        for name, text in run.files.items():
            _check_file_name(name, run)
            _check_text(f"the file {name}", text)
        return run

    @property
    def typed(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    @property
    def command(self) -> str:
        return shortened(shlex.join(["python", self.file, *self.arguments]), 300)

    def __str__(self) -> str:
        if self.lines:
            return f"`{self.command}` with the input {shown(list(self.lines))}"
        return f"`{self.command}`"

    def written(self) -> WrittenRun:
        return WrittenRun(self.lines, self.arguments, self.files)

    def nearby(self) -> Iterator["Run"]:
        """The same run, each time with one line of its input or one argument changed."""
        for lines in _with_one_changed(self.lines):
            yield self._replace(lines=lines)
        for arguments in _with_one_changed(self.arguments):
            yield self._replace(arguments=arguments)

    def request(self, kind: type[R]) -> R:
        return kind(self.file.removesuffix(".py"), self.typed, list(self.arguments), self.files)


def _with_one_changed(texts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for n, text in enumerate(texts[:MAX_CHANGED]):
        for other in nearby_lines(text):
            yield (*texts[:n], other, *texts[n + 1 :])


def _lines(given: tuple[str, ...] | str) -> tuple[str, ...]:
    if not given:
        return ()
    if isinstance(given, str):
        given = (given,)
    lines: list[str] = []
    for text in given:
        lines += re.sub(r"\r\n?", "\n", text).removesuffix("\n").split("\n")
    return tuple(lines)


def _words(given: tuple[str, ...] | str) -> tuple[str, ...]:
    if not isinstance(given, str):
        return given
    try:
        return tuple(shlex.split(given))
    except ValueError:
        raise WrongResult("a quote in its arguments is not closed. Write them as a list") from None


def _check_text(what: str, text: str) -> None:
    data = text.encode(errors="replace")
    advice = "List a large or binary file under `given` in the course file"
    if len(data) > MAX_BYTES:
        raise WrongResult(f"{what} is past the limit of {MAX_BYTES:,} bytes. {advice}")
    if "\0" in text or data.decode() != text:
        raise WrongResult(f"{what} is not plain text. {advice}")


def _check_file_name(name: str, run: Run) -> None:
    is_inside = not {"", ".", ".."} & set(name.split("/"))
    is_plain = name.isprintable() and not BAD_IN_A_NAME.search(name)
    if not (is_inside and is_plain) or len(name.encode()) > MAX_NAME:
        raise WrongResult(
            f"{shown(name, 80)} is not the name of a file inside the working folder. Write a name "
            "such as a.txt or data/a.txt"
        )
    if name.lower() == run.file.lower():
        raise WrongResult(f"the file {name} would replace the program. Give it another name")
    if any(other.startswith(f"{name}/") for other in run.files):
        raise WrongResult(f"{name} is both a file and a folder. Rename one of them")


def generated_run(file: str, made: object) -> Run:
    """Check what a generator returned. It may give a number in place of its text."""
    if not isinstance(made, dict) or not all(key in KEYS for key in made):
        raise WrongResult(
            f"it returned {describe(made)}, but it must return a dict with some of the keys "
            "input, arguments and files, such as {'input': ['3', 'cat']}"
        )
    files = made.get("files", {})
    if not isinstance(files, dict):
        raise WrongResult(f"its files are {describe(files)}, and not a dict of names and texts")
    written = WrittenRun(
        _texts(made.get("input", ())),
        _texts(made.get("arguments", ())),
        {_text(name): _text(text) for name, text in files.items()},
    )
    return Run.of(file, written)


def _texts(made: object) -> tuple[str, ...] | str:
    if isinstance(made, list | tuple):
        return tuple(map(_text, made))
    return _text(made)


def _text(made: object) -> str:
    if not isinstance(made, str | int | float):
        raise WrongResult(f"it gave {describe(made)} where a text or a number must stand")
    return str(made)


class Expected(NamedTuple):
    """What the solution does on a run."""

    outcome: Outcome
    exception: str | None = None
    """The class that a submission must raise."""


def solve(run: Run, reference: Reference, raises: tuple[str, ...]) -> Expected:
    """Raises `ReferenceFault` if what the solution does is no answer."""
    try:
        outcome = reference.ask(run.request(RunProgram))
    except ReferenceFault as error:
        fault = error.fault
        if not is_raised_by_the_run(fault):
            raise _no_answer(run, fault, fault.message) from None
        outcome = reference.ask(run.request(RepeatRaisingRun))
        if exception := required_exception(fault.classes, outcome.on_purpose, raises):
            return Expected(outcome, exception)
        if fault.rule == "EOFError":
            raise _no_answer(run, fault, TOO_LITTLE_INPUT) from None
        raise _no_answer(run, fault, fault.message, advice_on_slip(fault.rule)) from None
    if outcome.runaway:
        reasons = {
            "reading": TOO_LITTLE_INPUT,
            "printing": f"It prints more than {MAX_BYTES:,} bytes, the most that can be compared",
        }
        raise _no_answer(run, Fault("failed", outcome.runaway, ""), reasons[outcome.runaway])
    return Expected(outcome)


def try_solving(run: Run, reference: Reference) -> Outcome:
    """What the solution does on a run that it was not written for. If it fails, the status is 1."""
    try:
        return reference.ask(run.request(TryRun))
    except (ReferenceFault, NotRecorded):
        return Outcome(status=1)


def _no_answer(run: Run, fault: Fault, reason: str, advice: str = "") -> ReferenceFault:
    message = f"{reason.rstrip('.')}. The run was {run}.{advice}"
    return ReferenceFault(Fault(fault.status, fault.rule, message, fault.frames, cause=fault.cause))


def is_raised_by_the_run(fault: Fault) -> bool:
    """Whether it is an exception of the running script, and not one of a file that cannot be read."""
    if not (fault.classes and fault.frames) or fault.rule == "debugger":
        return False
    return fault.frames[0].function != "<module>"
