"""The small changes that make a mutant. Each edits the text, so the rest of a line is kept.

mutmut and cosmic-ray have such operators, but each needs about twenty or thirty packages, which
every student would then have to install.
"""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeGuard

OPERATORS: dict[type, tuple[str, ...]] = {
    # The operator as it is written, and then what replaces it.
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<="),
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.Is: ("is", "is not"),
    ast.IsNot: ("is not", "is"),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "+"),
    ast.Div: ("/", "*", "//"),
    ast.FloorDiv: ("//", "/", "%"),
    ast.Mod: ("%", "//"),
    ast.Pow: ("**", "*"),
    ast.BitAnd: ("&", "|"),
    ast.BitOr: ("|", "&"),
    ast.BitXor: ("^", "|"),
    ast.LShift: ("<<", ">>"),
    ast.RShift: (">>", "<<"),
    ast.And: ("and", "or"),
    ast.Or: ("or", "and"),
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max", "sorted": "list"}
METHODS = {"popleft": "pop", "appendleft": "append", "startswith": "endswith"}
DROPPED_CALLS = {"abs", "reversed", "round"}
SYMMETRIC = {"min", "max", "isinstance", "issubclass"}
"""Calls whose arguments are not swapped, as that changes nothing or can only crash."""
UNCHANGED_FIELDS = ("annotation", "returns", "type_params", "decorator_list", "bases")


class Edit(NamedTuple):
    """A text to put in the place of a span. The offsets count bytes of UTF-8, as those of `ast` do."""

    start: int
    end: int
    text: str


class Source:
    """The text of a file, in which the place of each node can be found."""

    def __init__(self, text: str, is_script: bool = False) -> None:
        self.is_script = is_script
        """Whether it is graded as a program, so that what it prints is its result."""
        self.data = text.encode()
        self._starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.expr) -> str:
        start, end = self.span(node)
        return self.data[start:end].decode()

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets if it might otherwise bind to its new neighbours."""
        if isinstance(node, ast.BoolOp | ast.BinOp | ast.IfExp | ast.NamedExpr | ast.Lambda):
            return f"({self.text(node)})"
        return self.text(node)

    def replace(self, node: ast.expr | ast.stmt, text: str) -> Edit:
        return Edit(*self.span(node), text)

    def edited(self, edit: Edit) -> str:
        return (self.data[: edit.start] + edit.text.encode() + self.data[edit.end :]).decode()


def edits(node: ast.AST, source: Source) -> Iterator[Edit]:
    """Every edit of this node and of those inside it. Some may not compile."""
    if source.is_script and _is_main_block(node):
        for statement in node.body:
            yield from edits(statement, source)
        return
    if _is_remark(node) and not (source.is_script and _is_output(node)):
        return
    if isinstance(node, ast.stmt):
        yield from _statements(node, source)
    if isinstance(node, ast.Call):
        yield from _calls(node, source)
    yield from _operators(node, source)
    yield from _conditions(node, source)
    yield from _values(node, source)
    if isinstance(node, ast.Raise):  # What is inside is the error's message.
        return
    for field, value in ast.iter_fields(node):
        if not isinstance(value, list):
            value = [value]
        for child in value:
            if isinstance(child, ast.AST) and field not in UNCHANGED_FIELDS:
                yield from edits(child, source)


def _is_main_block(node: ast.AST) -> TypeGuard[ast.If]:
    return isinstance(node, ast.If) and ast.unparse(node.test).startswith("__name__ ==")


def _is_output(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), keywords=keywords)):
            return all("stderr" not in ast.unparse(keyword) for keyword in keywords)
        case ast.JoinedStr():  # Before Python 3.12, places are right only within a single line.
            return node.lineno == node.end_lineno
    return False


def _is_remark(node: ast.AST) -> bool:
    """Whether it is there for a reader or a type checker, and not for the result."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.Assert():
            return True
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Compare(ast.Name("__name__"))):
            return True
        case ast.AnnAssign(annotation=ast.Name("TypeAlias")) | ast.JoinedStr():
            return True
    return type(node).__name__ == "TypeAlias"


def _statements(node: ast.stmt, source: Source) -> Iterator[Edit]:
    match node:
        case ast.Break():
            yield source.replace(node, "continue")
        case ast.Continue():
            yield source.replace(node, "break")
        case ast.AugAssign(target=target, value=value):
            yield source.replace(node, f"{source.text(target)} = {source.text(value)}")
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Delete | ast.Raise):
        yield source.replace(node, "pass")


def _operators(node: ast.AST, source: Source) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            yield from _other_operators(left, operator, right, source)
        case ast.BoolOp(connective, values):
            for left, right in pairwise(values):
                yield from _other_operators(left, connective, right, source)
        case ast.Compare(first, comparisons, rest):
            operands = pairwise([first, *rest])
            for (left, right), comparison in zip(operands, comparisons, strict=True):
                yield from _other_operators(left, comparison, right, source)
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield source.replace(node, source.operand(operand))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        yield source.replace(node, source.operand(node.left))


def _other_operators(
    left: ast.expr, operator: ast.AST, right: ast.expr, source: Source
) -> list[Edit]:
    """An operator has no place in the tree, so it is looked for between its operands."""
    if type(operator) not in OPERATORS:
        return []
    written, *others = OPERATORS[type(operator)]
    pattern = re.compile(rb"\s+".join(map(re.escape, written.encode().split())))
    _, start = source.span(left)
    end, _ = source.span(right)
    found = pattern.search(source.data, start, end)
    if not found:
        return []
    return [Edit(found.start(), found.end(), other) for other in others]


def _conditions(node: ast.AST, source: Source) -> Iterator[Edit]:
    match node:
        case ast.If(test) | ast.IfExp(test):
            yield from (source.replace(test, constant) for constant in ("True", "False"))
        case ast.comprehension(ifs=tests):
            yield from (source.replace(test, "True") for test in tests)
        case ast.BoolOp(connective, values):
            word = f" {OPERATORS[type(connective)][0]} "
            for dropped in values:
                kept = (source.operand(value) for value in values if value is not dropped)
                yield source.replace(node, word.join(kept))


def _values(node: ast.AST, source: Source) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool(value)):
            yield source.replace(node, str(not value))
        case ast.Constant(int(number) | float(number)):
            yield source.replace(node, str(number + 1))
            if number >= 1:
                yield source.replace(node, str(number - 1))
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield source.replace(node, NAMES[name])
        case ast.Attribute(attr=name) if name in METHODS:
            end = source.span(node)[1]
            yield Edit(end - len(name), end, METHODS[name])
        case ast.Subscript(whole, ast.Slice(lower, upper), ast.Load()):
            yield source.replace(node, source.operand(whole))
            for bound in (lower, upper):
                if bound and not isinstance(bound, ast.Constant):
                    yield source.replace(bound, f"{source.text(bound)} + 1")


def _calls(node: ast.Call, source: Source) -> Iterator[Edit]:
    name = ""
    if isinstance(node.func, ast.Name):
        name = node.func.id
    if name in DROPPED_CALLS and node.args:
        yield source.replace(node, source.operand(node.args[0]))
    if name == "range" and len(node.args) == 1:
        yield source.replace(node.args[0], f"{source.text(node.args[0])} - 1")
    if name not in SYMMETRIC:
        for first, second in pairwise(node.args):
            yield _swapped(first, second, source)


def _swapped(first: ast.expr, second: ast.expr, source: Source) -> Edit:
    start, end_of_first = source.span(first)
    start_of_second, end = source.span(second)
    comma = source.data[end_of_first:start_of_second].decode()
    return Edit(start, end, source.text(second) + comma + source.text(first))
