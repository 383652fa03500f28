"""The arguments of a call, as text that is written as in Python."""

import ast
import math
from collections.abc import Iterator
from typing import NamedTuple

NAMES = {"inf": math.inf, "nan": math.nan, "math.inf": math.inf, "math.nan": math.nan}
MAKERS = {"set": set, "frozenset": frozenset, "float": float}


class Arguments(NamedTuple):
    ordered: tuple[object, ...]
    keywords: dict[str, object]

    def __str__(self) -> str:
        named = [f"{name}={literal(value)}" for name, value in self.keywords.items()]
        return ", ".join([*map(literal, self.ordered), *named])

    def by_name(self) -> dict[str, object]:
        """Each by its place from 0, or by its keyword."""
        return {str(n): value for n, value in enumerate(self.ordered)} | self.keywords


def parse(text: str) -> Arguments:
    """Raises ValueError, with the reason. Nothing in the text is run."""
    try:
        call = ast.parse(f"f({text}\n)", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            raise ValueError("its brackets do not match")
        keywords = {word.arg or _value(word): _value(word.value) for word in call.keywords}
        return Arguments(tuple(map(_value, call.args)), {str(k): v for k, v in keywords.items()})
    except SyntaxError as error:
        raise ValueError(error.msg) from None
    except (TypeError, RecursionError, MemoryError) as error:
        raise ValueError(str(error) or "it is nested too deeply") from None


class _Constants(ast.NodeTransformer):
    """Some plain values have no literal of their own."""

    def visit_Name(self, node: ast.expr) -> ast.expr:
        name = ast.unparse(node)
        return ast.Constant(NAMES[name]) if name in NAMES else node

    visit_Attribute = visit_Name

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.keywords or not (make := MAKERS.get(ast.unparse(node.func))):
            return node
        return ast.Constant(make(*map(_value, node.args)))


def _value(node: ast.AST) -> object:
    try:
        return ast.literal_eval(_Constants().visit(node))
    except ValueError:
        raise ValueError(f"`{ast.unparse(node)[:40]}` is not a literal") from None


def literal(value: object) -> str:
    """As `repr`, but the same in every run, and `parse` can read it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + (",)" if len(value) == 1 else ")")
    if isinstance(value, set | frozenset):
        members = "{" + ", ".join(sorted(map(literal, value), key=_short_first)) + "}"
        if isinstance(value, frozenset):
            return f"frozenset({members if value else ''})"
        return members if value else "set()"
    # Python refuses to write a very long number in decimal digits.
    return hex(value) if isinstance(value, int) and value.bit_length() > 10_000 else repr(value)


def _short_first(text: str) -> tuple[int, str]:
    return len(text), text


def parts(value: object) -> Iterator[object]:
    """The value, and everything inside it."""
    yield value
    if isinstance(value, dict):
        value = [part for pair in value.items() for part in pair]
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from parts(item)
