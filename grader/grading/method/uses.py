"""Find the places where reached code uses what a rule is about."""

import ast
import re
from collections.abc import Callable

from grader.course.rules import METHODS
from grader.grading.method.meanings import PLAIN, UNKNOWN, Instance, Meaning, Outside
from grader.grading.method.reach import Reach
from grader.grading.method.recursion import recursive_calls
from grader.grading.method.scopes import is_main_guard

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NODES: dict[str, tuple[type[ast.AST], ...]] = {
    "for": (ast.For, ast.AsyncFor, *_COMPREHENSIONS),
    "for statement": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "comprehension": _COMPREHENSIONS,
    "if": (ast.If, ast.IfExp),
    "lambda": (ast.Lambda,),
    "try": (ast.Try,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "global": (ast.Global,),
    "yield": (ast.Yield, ast.YieldFrom),
}


def uses(
    rule: str, reach: Reach, is_given: Callable[[str], bool], only_certain: bool
) -> list[ast.AST]:
    """The nodes that use it. `is_given` tells the dotted names that are the course's own."""
    if rule == "recursion":
        return recursive_calls(reach, only_certain)
    if rule in _NODES:
        nodes = [node for node in reach.nodes if isinstance(node, _NODES[rule])]
        return [node for node in nodes if not is_main_guard(node)]
    found = []
    for node in reach.nodes:
        names = _outside_names(reach, node)
        is_named = any(_is_about(rule, name, is_given(name)) for name in names)
        is_method = _is_method(reach, node, rule.removeprefix("."))
        if is_named or is_method or _is_evaluated(reach, node, rule):
            found.append(node)
    return found


def _outside_names(reach: Reach, node: ast.AST) -> list[str]:
    if not isinstance(node, ast.expr | ast.alias) or _is_stored(node):
        return []
    meanings = set(reach.program.meanings(node))
    if isinstance(node, ast.alias):
        meanings.add(reach.program.source_of(node))
    return [meaning.name for meaning in meanings if isinstance(meaning, Outside)]


def _is_about(rule: str, name: str, is_given: bool) -> bool:
    """Whether a rule covers the thing that has this full name, such as `numpy.sort`."""
    if rule == "import":
        return not is_given and name.partition(".")[0] not in ("builtins", "__future__")
    if rule.startswith("import ") or "." in rule[1:]:
        return f"{name}.".startswith(f"{rule.removeprefix('import ')}.")
    if is_given or name.startswith("sys."):  # `sys.float_info.max` is no function.
        return False
    return name.endswith(f".{rule.removeprefix('.')}")


def _is_method(reach: Reach, node: ast.AST, name: str) -> bool:
    """Whether the node takes a method of this name, and not one that the student wrote."""
    access = reach.program.attribute_access(node)
    if not access or access[1] != name or _is_stored(node):
        return False
    file = reach.program.file_of(node)
    is_called = getattr(file.parents[node], "func", None) is node
    owners = reach.program.meanings(access[0])
    if owners == {PLAIN}:
        return True
    if not is_called and (name not in METHODS or name in file.stored):
        return False  # It is a field, as `next` is in `node.next`.
    if UNKNOWN in owners or not owners:
        return not reach.methods_named(name) or _only_hands_on(reach, node, name)
    return any(_inherits(reach, owner, name) for owner in owners)


def _only_hands_on(reach: Reach, node: ast.AST, name: str) -> bool:
    """Whether the student's method of this name has no base case, so that it cannot mean itself."""
    file = reach.program.file_of(node)
    method = file.function_of(node)
    if [method] != [binding.node for binding in reach.methods_named(name)]:
        return False
    branches = ast.If | ast.IfExp | ast.BoolOp | ast.For | ast.While | ast.comprehension | ast.Try
    return method is not None and not any(isinstance(one, branches) for one in ast.walk(method))


def _is_evaluated(reach: Reach, node: ast.AST, name: str) -> bool:
    """Whether the node gives `eval` or `exec` a literal that has this word in it."""
    if not isinstance(node, ast.Call) or not node.args:
        return False
    if not reach.program.meanings(node.func) & {Outside("builtins.eval"), Outside("builtins.exec")}:
        return False
    literals = [one.value for one in ast.walk(node.args[0]) if isinstance(one, ast.Constant)]
    return any(name in re.findall(r"\w+", str(literal)) for literal in literals)


def _inherits(reach: Reach, owner: Meaning, name: str) -> bool:
    """Whether it is an object of the student's that has this method from a built-in base."""
    if not isinstance(owner, Instance):
        return owner == PLAIN
    return bool(owner.of.bases) and reach.program.member(owner, name) == {UNKNOWN}


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)
