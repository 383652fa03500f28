"""Read the text of a run as steps, and find the names and the numbers in them."""

import ast
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.authoring import WrongResult, describe, source

Steps = tuple[str, ...]
"""Each is the source of one statement."""
MAX_STEPS = 2_000
MAX_LENGTH = 200_000
OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}


class Usage(NamedTuple):
    """The names in one step."""

    reads: frozenset[str]
    binds: frozenset[str]
    attributes: frozenset[str]
    calls: str
    """The names of all that it calls. Steps that agree in this count as steps of one sort."""


def written_text(run: str | dict[str, str]) -> str:
    """An item of `runs`. YAML takes a line with ": " in it, as a lambda has, for a mapping."""
    if isinstance(run, str):
        return run
    return "\n".join(f"{start}: {rest}" for start, rest in run.items())


def generated_steps(made: object) -> Steps:
    """What a generator returned. Raises `WrongResult` if that is no list of lines of Python."""
    if not isinstance(made, list | tuple) or not all(isinstance(line, str) for line in made):
        raise WrongResult(f"it returned {describe(made)}, but it must return a list of lines")
    try:
        return steps_in("\n".join(made))
    except ValueError as error:
        raise WrongResult(str(error)) from None


@lru_cache(maxsize=1_000)
def steps_in(text: str) -> Steps:
    """Raises ValueError, with a clause that says why, for a text that cannot be run."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a run may have at most {MAX_LENGTH:,} characters")
    text = textwrap.dedent(text.replace("\r\n", "\n").replace("\r", "\n"))
    lines = text.split("\n")
    steps = []
    for statement in _statements(text):
        nodes = [statement, *getattr(statement, "decorator_list", ())]
        own = lines[min(node.lineno for node in nodes) - 1 : statement.end_lineno]
        own[-1] = own[-1].encode()[: statement.end_col_offset].decode()
        if statement.col_offset:  # It follows a semicolon.
            own = [ast.unparse(statement)]
        steps.append("\n".join(own).rstrip())
    if len(steps) > MAX_STEPS:
        raise ValueError(f"a run may have at most {MAX_STEPS:,} steps")
    for step in steps:
        usage_of(step)
    return tuple(steps)


def fits_in_a_run(steps: Steps) -> bool:
    return len(steps) <= MAX_STEPS and len("\n".join(steps)) <= MAX_LENGTH


def _statements(text: str) -> list[ast.stmt]:
    try:
        return _parsed(text).body
    except SyntaxError as error:
        lines = text.split("\n")
        line = lines[min(error.lineno or 1, len(lines)) - 1].strip()
        if line.startswith(">>>"):
            raise ValueError(f"`{line[:80]}` must be written without the >>>") from None
        raise ValueError(f"`{line[:80]}` is not valid Python ({error.msg})") from None
    except (RecursionError, MemoryError):
        raise ValueError("a step is nested too deeply") from None


def _parsed(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


@lru_cache(maxsize=10_000)
def usage_of(step: str) -> Usage:
    """Raises ValueError for a step that cannot be run, or that looks at something private."""
    try:
        [statement] = _parsed(step).body
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(step, "<step>", "exec", dont_inherit=True)  # Only this refuses a `return`.
        reads = {name for name in source.used(statement) if "." not in name}
    except SyntaxError as error:
        raise ValueError(f"`{step[:80]}` is not valid Python ({error.msg})") from None
    except RecursionError:
        raise ValueError("a step is nested too deeply") from None
    nodes = list(ast.walk(statement))
    _refuse_private(step, nodes)
    binds = source.bound(statement)
    binds.update(node.name for node in nodes if isinstance(node, ast.ExceptHandler) and node.name)
    if hasattr(statement, "body"):  # A loop reads its own variable, and a function may call itself.
        reads -= binds
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    calls = " ".join(sorted({_callee(node) for node in nodes if isinstance(node, ast.Call)}))
    return Usage(frozenset(reads), frozenset(binds), frozenset(attributes), calls)


def _refuse_private(step: str, nodes: Iterable[ast.AST]) -> None:
    for node in nodes:
        if not isinstance(node, ast.Attribute) or ast.unparse(node.value) in ("self", "cls"):
            continue
        name = node.attr
        is_private = name.startswith("_") and not name.endswith("__")
        if name == "__dict__" or (is_private and name not in OF_NAMED_TUPLES):
            raise ValueError(
                f"`{step[:80]}` uses the private attribute {name}, which right code need not have"
            )


def _callee(call: ast.Call) -> str:
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    if isinstance(call.func, ast.Name):
        return call.func.id
    return "()"


def free_names(steps: Steps) -> set[str]:
    """The names that the steps read before any of them has set those."""
    free: set[str] = set()
    bound = {"_"}
    for usage in map(usage_of, steps):
        free |= usage.reads - bound
        bound |= usage.binds
    return free


def imported_names(steps: Steps, module: str) -> set[str]:
    """The names that the steps import from that module themselves."""
    names: set[str] = set()
    for step in steps:
        if step.startswith(f"from {module} import"):
            names.update(n.name for n in ast.walk(_parsed(step)) if isinstance(n, ast.alias))
    return names


@lru_cache(maxsize=10_000)
def numbers_in(step: str) -> tuple[float, ...]:
    """The ints and floats that are written in a step."""
    return tuple(node.value for node in _number_nodes(_parsed(step)))  # type: ignore[misc]


def with_numbers(steps: Steps, numbers: Sequence[Sequence[float]]) -> Steps:
    """The steps with other numbers in the place of those that `numbers_in` finds in each."""
    changed = []
    for step, own in zip(steps, numbers, strict=True):
        tree = _parsed(step)
        for node, number in zip(_number_nodes(tree), own, strict=True):
            node.value = number
        changed.append(ast.unparse(tree))
    return tuple(changed)


def _number_nodes(tree: ast.AST) -> Iterator[ast.Constant]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            yield node
