"""Hold a submission's source to a question's `forbid` and `require`."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from grader.course.given import Given
from grader.course.model import Question
from grader.course.rules import in_words, spelled
from grader.decoding import decode_source
from grader.grading.method.meanings import Program
from grader.grading.method.reach import Reach
from grader.grading.method.scopes import File
from grader.grading.method.uses import uses
from grader.grading.verdict import Verdict
from grader.notebook import place_in_notebook
from grader.record import Frame
from grader.runner.libraries import sites

MAX_PLACES = 3
TOO_DEEP = (
    "Your code is nested too deeply for the rules of this question to be checked. Split its "
    "longest expression into several statements."
)


class Tested(NamedTuple):
    """What one case tests."""

    names: Sequence[str]
    """Each is FILE.NAME, or a bare FILE for a script."""
    has_passed: bool = False


class Sources:
    """The student's own files. Those that the course gives are not among them."""

    def __init__(self, folder: Path, given: Given, scripts: Mapping[str, bytes]) -> None:
        """The `scripts` of notebooks stand in for the files of their names."""
        self._folder = folder
        self._given = given
        self._scripts = scripts

    def is_given(self, name: str) -> bool:
        parts = name.split(".")
        paths = ["/".join(parts[:n]) for n in range(1, len(parts) + 1)]
        return any(self._given.replaces(p) or self._given.replaces(f"{p}.py") for p in paths)

    def is_own(self, module: str) -> bool:
        parts = module.split(".")
        if self.is_given(module) or not all(part.isidentifier() for part in parts):
            return False
        # An import finds a module of Python's or a library before a file of the same name.
        library = PathFinder.find_spec(parts[0], sites())
        if parts[0] in sys.stdlib_module_names or (library and library.origin):
            return False
        folder = self._folder.joinpath(*parts)
        return bool(self._path(module)) or any(folder.glob("*.py"))

    def _path(self, module: str) -> str:
        stem = module.replace(".", "/")
        for path in (f"{stem}/__init__.py".lstrip("/"), f"{stem}.py"):
            with suppress(OSError):
                if path in self._scripts or (self._folder / path).is_file():
                    return path
        return ""

    def read(self, module: str) -> File | None:
        """A file that is not valid Python counts as missing, since none of it can run."""
        path = self._path(module)
        if not path or self._given.replaces(path):
            return None
        with suppress(OSError, SyntaxError, ValueError):
            data = self._scripts.get(path) or (self._folder / path).read_bytes()
            return File(path, decode_source(data))
        return None


def broken_rules(question: Question, tested: Iterable[Tested], sources: Sources) -> Verdict | None:
    """The failure, if a rule is broken. Each case's functions must keep the rules by themselves."""
    try:
        found = [breach for one in tested for breach in _breaches(question, one, sources)]
    except (RecursionError, MemoryError):
        return Verdict("failed", TOO_DEEP, "method")
    if not found:
        return None
    sentences = dict.fromkeys(sentence for sentence, _ in found)
    message = " ".join([*sentences, "The question earns no points until you change that."])
    return Verdict("failed", message, "method", frames=[found[0][1]])


def _breaches(question: Question, tested: Tested, sources: Sources) -> Iterator[tuple[str, Frame]]:
    program = Program(sources.read, sources.is_own)
    reach = reach_of(tested, program)
    for rule in map(spelled, question.forbid):
        nodes = uses(rule, reach, sources.is_given, only_certain=True)
        frames = sorted({_frame(program, node) for node in nodes}, key=lambda f: (f.file, f.line))
        if frames:
            places = list(dict.fromkeys(frame.place for frame in frames))[:MAX_PLACES]
            sentence = (
                f"This question does not allow {in_words(rule)}, but your code uses it "
                f"({'; '.join(places)})."
            )
            yield sentence, frames[0]
    if not reach.nodes:
        return
    for rule in map(spelled, question.require):
        is_met = uses(rule, reach, sources.is_given, only_certain=False)
        if not is_met and not any(map(_is_placeholder, reach.nodes)):
            subject, frame = _start(program, tested.names, reach)
            sentence = (
                f"This question requires {in_words(rule)}, but {subject} does not use it "
                f"({frame.place})."
            )
            yield sentence, frame


def reach_of(tested: Tested, program: Program) -> Reach:
    reach = Reach(program)
    files = []
    for module, _, name in (name.partition(".") for name in tested.names):
        file = program.module(module)
        if not file:
            continue
        files.append(file)
        if name:
            reach.add_name(module, name)
        else:
            program.scripts.add(file)
            reach.add_file(file)
    reach.follow()
    if tested.has_passed and not reach.nodes:  # No statement names it, yet it exists somehow.
        for file in files:
            reach.add_file(file)
        reach.follow()
    return reach


def _is_placeholder(node: ast.AST) -> bool:
    """Whether it marks unwritten code, which may yet come to use what is required."""
    return isinstance(node, ast.Raise) and "NotImplementedError" in ast.dump(node)


def _start(program: Program, names: Sequence[str], reach: Reach) -> tuple[str, Frame]:
    """What to call the tested code, and where it begins."""
    for module, _, name in (name.partition(".") for name in names):
        for binding in program.exported(module, name.partition(".")[0]):
            return f"your {name}", _frame(program, binding.node)
    first = min(reach.nodes, key=lambda node: getattr(node, "lineno", sys.maxsize))
    return "your code", _frame(program, first)


def _frame(program: Program, node: ast.AST) -> Frame:
    file = program.file_of(node)
    line = getattr(node, "lineno", 1)
    if isinstance(node, ast.Attribute):  # A chain of calls may run over several lines.
        line = node.end_lineno or line
    named = [one for one in (node, *file.ancestors(node)) if isinstance(one, ast.FunctionDef)]
    function = next((one.name for one in named), "<script>")
    frame = Frame(file.path, line, function, file.lines[line - 1].strip()[:200])
    return frame.in_cell(place_in_notebook(file.lines, line))
