"""Find the calls by which a function comes to call itself, directly or through others."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.grading.method.meanings import UNKNOWN, Instance, Meaning, Outside
from grader.grading.method.reach import Reach
from grader.grading.method.scopes import Callable

_COMPARISONS = {ast.In: "__contains__", ast.NotIn: "__contains__", ast.Eq: "__eq__"}


def recursive_calls(reach: Reach, only_certain: bool) -> list[ast.AST]:
    """`self.left.size()` in `size` is not certain, as the class of `left` may be unknown.

    Doubt favours the student: such a call meets `require`, and does not break `forbid`.
    """
    calls = []
    callees: dict[ast.AST, set[ast.AST]] = defaultdict(set)
    for node in reach.nodes:
        caller = reach.program.file_of(node).function_of(node)
        if not caller:
            continue
        called = set(_certain_callees(reach, node))
        if not only_certain:
            called.update(_possible_callees(reach, node, caller))
        for callee in _functions(reach, called):
            calls.append((node, caller, callee))
            callees[caller].add(callee)
    later = {callee: _called_from(callee, callees) for _, _, callee in calls}
    return [node for node, caller, callee in calls if caller in later[callee]]


def _called_from(function: ast.AST, callees: dict[ast.AST, set[ast.AST]]) -> set[ast.AST]:
    found = {function}
    waiting = [function]
    while waiting:
        new = callees[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def _functions(reach: Reach, meanings: set[Meaning]) -> Iterator[ast.AST]:
    for meaning in meanings:
        if isinstance(meaning, Callable):
            yield meaning
        elif isinstance(meaning, ast.ClassDef):
            yield from (one.node for one in reach.program.in_class(meaning, "__init__"))


def _certain_callees(reach: Reach, node: ast.AST) -> Iterator[Meaning]:
    if isinstance(node, ast.Call):
        yield from reach.program.meanings(node.func)
        # A function that is handed on, as to `map`, is there to be called.
        for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
            meanings = reach.program.meanings(argument)
            yield from (meaning for meaning in meanings if isinstance(meaning, Callable))


def _possible_callees(reach: Reach, node: ast.AST, caller: ast.AST) -> Iterator[Meaning]:
    program = reach.program
    if isinstance(node, ast.Lambda):
        yield node
    elif isinstance(node, ast.Return):
        yield from (one for one in program.meanings(node.value) if isinstance(one, Callable))
    elif isinstance(node, ast.Call) and UNKNOWN in program.meanings(node.func):
        if isinstance(node.func, ast.Name) and node.func.id in map(_name, node.args):
            yield caller  # In `f(f, n)`, a function is given itself to call.
        elif not isinstance(node.func, ast.Attribute):
            yield from _in_tables(reach)
    for owner, name in _methods_used(reach, node):
        if any(one == UNKNOWN or isinstance(one, Instance) for one in program.meanings(owner)):
            yield from (one.node for one in reach.methods_named(name))


def _in_tables(reach: Reach) -> Iterator[Meaning]:
    """The functions in dictionaries and lists, from which `TABLE[key](x)` may choose."""
    for node in reach.nodes:
        if isinstance(node, ast.Dict | ast.List | ast.Tuple):
            for item in ast.iter_child_nodes(node):
                if isinstance(item, ast.Name | ast.Attribute | ast.Lambda) and item in reach.nodes:
                    yield from reach.program.meanings(item)


def _methods_used(reach: Reach, node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    """Each object of which a node may call a method, with that method's name."""
    if isinstance(node, ast.Attribute) and not _is_super(node.value):
        yield node.value, node.attr
    elif isinstance(node, ast.Call) and node.args:
        for function in reach.program.meanings(node.func):
            if isinstance(function, Outside):
                yield node.args[0], f"__{function.name.removeprefix('builtins.')}__"
    elif isinstance(node, ast.Compare) and type(node.ops[0]) in _COMPARISONS:
        yield node.comparators[0], _COMPARISONS[type(node.ops[0])]
    elif isinstance(node, ast.Subscript):
        yield node.value, "__getitem__"
    elif isinstance(node, ast.YieldFrom):
        yield node.value, "__iter__"
    elif isinstance(node, ast.For):
        yield node.iter, "__iter__"
    elif isinstance(node, ast.FormattedValue):
        yield node.value, "__str__"
        yield node.value, "__repr__"


def _is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and _name(node.func) == "super"


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return ""
