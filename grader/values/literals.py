"""Values and the arguments of a call, as text that is written as in Python."""

import ast
import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

NAMES = {"inf": math.inf, "nan": math.nan, "math.inf": math.inf, "math.nan": math.nan}
MAKERS = {"set": set, "frozenset": frozenset, "float": float}
ONLY_NUMBERS = re.compile(r"[-+\d.e,\[\] ]*")


class Arguments(NamedTuple):
    """The arguments of one call."""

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
    if ONLY_NUMBERS.fullmatch(text):
        with suppress(ValueError, RecursionError):  # JSON reads a long list far more quickly.
            return Arguments(tuple(json.loads(f"[{text}]")), {})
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
        if name in NAMES:
            return ast.Constant(NAMES[name])
        return node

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


def _whole_number(number: int) -> str:
    if number.bit_length() > 10_000:  # Python refuses to write such a number in decimal digits.
        return hex(number)
    return repr(number)


def literal(value: object, write_int: Callable[[int], str] = _whole_number) -> str:
    """As `repr`, but the same in every run, and `parse` can read it."""
    if type(value) is int:
        return write_int(value)
    if isinstance(value, dict):
        pairs = [f"{literal(k, write_int)}: {literal(v, write_int)}" for k, v in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if not isinstance(value, list | tuple | set | frozenset):
        return repr(value)
    items = [literal(item, write_int) for item in value]
    if isinstance(value, list):
        return "[" + ", ".join(items) + "]"
    if isinstance(value, tuple) and len(value) == 1:
        return f"({items[0]},)"
    if isinstance(value, tuple):
        return "(" + ", ".join(items) + ")"
    if not value:
        return f"{type(value).__name__}()"
    members = "{" + ", ".join(sorted(items, key=lambda text: (len(text), text))) + "}"
    if isinstance(value, frozenset):
        return f"frozenset({members})"
    return members


def parts(value: object) -> Iterator[object]:
    """The value, and everything inside it."""
    yield value
    if isinstance(value, dict):
        value = [part for pair in value.items() for part in pair]
    if isinstance(value, set | frozenset):  # Their own order differs from run to run.
        value = sorted(value, key=literal)
    if not isinstance(value, list | tuple):
        return
    if {int, float, str}.issuperset(map(type, value)):
        yield from value
        return
    for item in value:
        yield from parts(item)
