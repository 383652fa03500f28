"""Make starter code: a file of solutions, without the lines that are marked as the solution."""

import ast
import copy
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.course import source
from grader.course.errors import CourseError
from grader.course.markers import lines_of, marked_ranges
from grader.course.notebooks import course_code
from grader.course.outline import Sentences, outline, with_sentences
from grader.course.source import Definition, Function, Modules
from grader.notebook import as_python
from grader.runner.worker.source import GUARD, PLACEHOLDER


class Edit(NamedTuple):
    """The lines with these numbers give way to the new ones."""

    numbers: range
    new: list[str]


def starter_code(
    path: Path, modules: Modules, asked: Collection[str], tested: Collection[str], told: Sentences
) -> bytes:
    """The stub of a marked file.

    `asked` are its names that this course tests, where an empty one means that it is a script.
    `tested` also has those of questions that the course leaves out. No solution of either stays.
    """
    lines = lines_of(course_code(path))
    tree = ast.parse("\n".join(lines))
    marked = marked_ranges(path, lines)
    cut = {n for part in marked for n in part if lines[n - 1].strip()[:1] not in ("", "#")}
    outlined = {name for name in tested if name and not _is_partly_cut(tree, name, cut)}
    stubs = _outlines(path.stem, modules, outlined)
    edits = []
    for part in marked:
        edits.append(Edit(part, _in_place_of(part, tree, lines, stubs, asked)))
    edits += _guards(tree, lines, edits)
    private = _private_helpers(path.stem, modules, outlined, tested)
    for node in tree.body:
        names = source.bound(node)
        if not any(node.lineno in part for part in marked) and names & (outlined | private):
            edits.append(Edit(_span(node), _stubs_for(node, stubs)))
    try:
        return _with_sentences(as_python(_edited(lines, edits)), path.stem, told).encode()
    except SyntaxError as error:
        message = (
            f"Without its marked lines, this file is not valid Python: {error.msg}. Put the "
            "markers around whole statements of one block."
        )
        raise CourseError.at(path, _line_of_fault(marked, lines, edits), message) from None


def _guards(tree: ast.Module, lines: list[str], edits: list[Edit]) -> list[Edit]:
    """A stub must say that it is not written, even if its own `except` catches everything."""
    raising = [edit.numbers.start for edit in edits if "".join(edit.new).endswith(PLACEHOLDER)]
    guards = []
    for node in ast.walk(tree):
        if not isinstance(node, ast.Try) or not any(map(_catches_all, node.handlers)):
            continue
        if any(node.lineno < line < node.handlers[0].lineno for line in raising):
            indentation = lines[node.lineno - 1][: node.col_offset]
            guards.append(Edit(range(node.lineno, node.lineno), [indentation + GUARD]))
    return guards


def _catches_all(handler: ast.ExceptHandler) -> bool:
    wide = {"BaseException", "Exception", "RuntimeError"}
    return handler.type is None or bool(source.used(handler.type) & wide)


def _line_of_fault(marked: list[range], lines: list[str], edits: list[Edit]) -> int | None:
    """The first marker whose cut alone breaks the file."""
    for edit in edits[: len(marked)]:
        try:
            ast.parse("\n".join(_edited(lines, [edit])))
        except SyntaxError:
            return edit.numbers.start
    return None


def _span(node: ast.stmt) -> range:
    decorators = getattr(node, "decorator_list", [])
    first = min(one.lineno for one in (node, *decorators))
    return range(first, (node.end_lineno or first) + 1)


def _is_partly_cut(tree: ast.Module, name: str, cut: set[int]) -> bool:
    """Whether each definition of this name keeps its first line, and loses some of its code."""
    defining = [node for node in tree.body if name in source.bound(node)]
    return all(node.lineno not in cut and not cut.isdisjoint(_span(node)) for node in defining)


def _cut_statements(tree: ast.AST, part: range) -> list[ast.stmt]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    return sorted((node for node in nodes if node.lineno in part), key=lambda node: node.lineno)


def _outlines(module: str, modules: Modules, names: set[str]) -> dict[str, list[str]]:
    """The lines of each name's stub, which has only its signature and its docstring."""
    blocks = outline(modules, [(module, name) for name in names], (), {}).get(module, [])
    return {
        name: block.text.strip("\n").split("\n")
        for block in blocks
        for name in source.bound(block.node) & names
    }


def _stubs_for(node: ast.stmt, stubs: Mapping[str, list[str]]) -> list[str]:
    return [line for name in sorted(source.bound(node)) for line in stubs.get(name, [])]


def _private_helpers(
    module: str, modules: Modules, outlined: set[str], tested: Collection[str]
) -> set[str]:
    """The names with a leading `_` that only solutions without markers use."""
    theirs = source.needed(modules, [(module, name) for name in outlined])
    private = {name for owner, name in theirs if owner == module and name.startswith("_")}
    private -= set(tested)
    staying = [block for block in modules[module] if not source.bound(block.node) & outlined]
    roots = [
        name
        for node, _ in staying
        if not source.bound(node) & private
        for name in source.needs(module, node, set())
    ]
    return private - {name for _, name in source.needed({module: staying}, roots)}


def _in_place_of(
    part: range,
    tree: ast.Module,
    lines: list[str],
    stubs: Mapping[str, list[str]],
    asked: Collection[str],
) -> list[str]:
    """What stands where a marked part was. Nothing may raise while a module is imported."""
    statements = _cut_statements(tree, part)
    first = part.start
    if statements:
        first = statements[0].lineno
    indentation = lines[first - 1].removesuffix(lines[first - 1].lstrip())
    around = [node for node in ast.walk(tree) if isinstance(node, Function)]
    is_in_function = any(node.lineno < part.start and first in _span(node) for node in around)
    # A script needs what is cut from it, unless its file is imported for a function too.
    harmless: tuple[type, ...] = (ast.Import, ast.ImportFrom)
    if indentation or any(asked):
        harmless += (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    stops = any(not isinstance(node, harmless) for node in _outermost(statements))
    if is_in_function or ("" in asked and stops):
        return [indentation + PLACEHOLDER]
    new = []
    for node in _outermost(statements):
        if indentation and isinstance(node, Function) and _is_public(node.name):
            new += [(indentation + line).rstrip() for line in _emptied(node)]
        elif not indentation and (stub := _stubs_for(node, stubs)):
            new += [*stub, "", ""]
    while new and not new[-1].strip():
        new.pop()
    if new or not indentation:
        return new or ["# Add any code that you need here."]
    return [f"{indentation}pass  # Add any code that you need here."]


def _is_public(method: str) -> bool:
    return not method.startswith("_") or method.endswith("__")


def _outermost(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    end = 0
    for node in statements:
        if node.lineno > end:
            end = node.end_lineno or node.lineno
            yield node


def _emptied(method: Function) -> list[str]:
    """The stub of a method that is marked whole."""
    node = copy.deepcopy(method)
    about = [first for first in node.body[:1] if source.is_text(first)]
    node.body = [*about, ast.Raise(ast.Name("NotImplementedError", ast.Load()))]
    return [*ast.unparse(node).split("\n"), ""]


def _edited(lines: list[str], edits: list[Edit]) -> list[str]:
    """An edit that lies within another one is dropped with it."""
    result = []
    done = 0
    for numbers, new in sorted(edits, key=lambda edit: edit.numbers.start):
        if numbers.start > done:
            result += lines[done : numbers.start - 1] + new
        done = max(done, numbers.stop - 1)
    return result + lines[done:]


def _with_sentences(lines: list[str], module: str, told: Sentences) -> str:
    """The file, with what the course says of each function at the end of its docstring."""
    edits = []
    for node in ast.parse("\n".join(lines)).body:
        if not isinstance(node, Definition) or not told.get(f"{module}.{node.name}"):
            continue
        first = node.body[0]
        indentation = lines[first.lineno - 1][: first.col_offset]
        if indentation.strip():  # The body is on the line of the `def`.
            continue
        numbers = _span(first)
        if not source.is_text(first):
            start = numbers.start
            while lines[start - 2].lstrip().startswith("#"):  # Such comments are about the code.
                start -= 1
            numbers = range(start, start)
        text = with_sentences(ast.get_docstring(node), told[f"{module}.{node.name}"], indentation)
        edits.append(Edit(numbers, [indentation + source.docstring_block(text).text.rstrip()]))
    return "\n".join(_edited(lines, edits))
