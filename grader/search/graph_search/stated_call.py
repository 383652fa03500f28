"""Find whether a course's own question calls its heuristic in another form than ours.

Ours is `heuristic(state, problem)`. It is demanded of a submission unless the course's solution
does without it, or a docstring that students get shows another form.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.authoring import CourseError, read_text


def states_another_form(function: str, solutions: Path | None, stubs: Path | None) -> bool:
    """Whether the question on `function`, which is FILE.NAME, departs from our form."""
    file, _, name = function.partition(".")
    stub = _parsed(stubs, file)
    if _documents_another_form(stub, name):
        return True
    solution = _parsed(solutions, file)
    if _documents_another_form(solution, name):
        return True
    used = _used_by(solution, name)
    if not used:
        return False
    return not any(_calls_in_our_form(used, _parameters(used[0])))


def _parsed(folder: Path | None, file: str) -> ast.Module:
    """Parse a file of the course. One that is missing or broken counts as empty."""
    if folder is None:
        return ast.parse("")
    try:
        return ast.parse(read_text(folder / f"{file}.py"))
    except (CourseError, SyntaxError, ValueError, RecursionError):
        return ast.parse("")


def _used_by(module: ast.Module, name: str) -> list[ast.stmt]:
    """Find the statement that defines `name`, and then those that define what it uses."""
    definitions: dict[str, ast.stmt] = {}
    for statement in module.body:
        for defined in _names_defined(statement):
            definitions[defined] = statement
    if name not in definitions:
        return []
    used = [definitions.pop(name)]
    for statement in used:
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and node.id in definitions:
                used.append(definitions.pop(node.id))
    return used


def _names_defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign):
        return [ast.unparse(target) for target in statement.targets]
    if isinstance(statement, ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    return []


def _parameters(definition: ast.stmt) -> tuple[set[str], set[str]]:
    """Give the names by which a search may know its problem, and those for its heuristic."""
    problems = {"problem"}
    heuristics = {"heuristic"}
    if isinstance(definition, ast.FunctionDef):
        names = [argument.arg for argument in definition.args.posonlyargs + definition.args.args]
        problems.update(names[:1])
        heuristics.update(names[1:2])
    return problems, heuristics


def _calls_in_our_form(
    statements: Sequence[ast.stmt], parameters: tuple[set[str], set[str]]
) -> Iterator[bool]:
    """Say of each call of the heuristic whether it passes the problem."""
    problems, heuristics = parameters
    for statement in statements:
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and _last_name(node.func) in {*heuristics, "h"}:
                arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
                yield any(_last_name(argument) in problems for argument in arguments)


def _last_name(expression: ast.expr) -> str:
    """Give `problem` for both `problem` and `self.problem`."""
    return ast.unparse(expression).rpartition(".")[2]


def _documents_another_form(module: ast.Module, name: str) -> bool:
    used = _used_by(module, name)
    if not used or not isinstance(used[0], ast.FunctionDef):
        return False
    problems, heuristics = _parameters(used[0])
    text = f"{ast.get_docstring(module) or ''}\n{ast.get_docstring(used[0]) or ''}"
    for called, arguments in re.findall(r"(\w+)\(([^()]+)\)", text):
        if called in heuristics and problems.isdisjoint(re.findall(r"\w+", arguments)):
            return True
    return False
