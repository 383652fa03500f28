"""Values and the arguments of a call, as text that is written as in Python."""

import ast
import json
import math
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from grader.values.structures import Array, Expression, Frame, Instance, Series, View
from grader.values.writing import ExactWriter, Writer, whole_number

NAMES = {"inf": math.inf, "nan": math.nan, "math.inf": math.inf, "math.nan": math.nan}
MAKERS = {"set": set, "frozenset": frozenset, "float": float}
ONLY_NUMBERS = re.compile(r"[-+\d.e,\[\] ]*")


class Arguments(NamedTuple):
    """The arguments of one call."""

    ordered: tuple[object, ...]
    keywords: dict[str, object]

    def __str__(self) -> str:
        """As they are written under `calls`."""
        writer = ExactWriter(is_numbered=False)
        text = self.written_by(writer.argument)
        if writer.needs_numbers:
            return self.written_by(ExactWriter(is_numbered=True).argument)
        return text

    def written_by(self, write: Callable[[object], str]) -> str:
        texts = [write(value) for value in self.ordered]
        texts += [f"{name}={write(value)}" for name, value in self.keywords.items()]
        return ", ".join(texts)

    def by_name(self) -> dict[str, object]:
        """Each by its place from 0, or by its keyword."""
        return {str(n): value for n, value in enumerate(self.ordered)} | self.keywords

    def replacing(self, values: dict[str, object]) -> "Arguments":
        """With other values for some of them, which are named as in `by_name`."""
        ordered = [values.get(str(n), value) for n, value in enumerate(self.ordered)]
        keywords = {name: values.get(name, value) for name, value in self.keywords.items()}
        return Arguments(tuple(ordered), keywords)


def parse(text: str) -> Arguments:
    """Raises ValueError, with the reason. Nothing in the text is run."""
    if ONLY_NUMBERS.fullmatch(text):
        with suppress(ValueError, RecursionError):  # JSON reads a long list far more quickly.
            return Arguments(tuple(json.loads(f"[{text}]")), {})
    source = f"f({text}\n)"
    try:
        call = ast.parse(source, mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            raise ValueError("its brackets do not match")
        keywords = {}
        for word in call.keywords:
            if not word.arg:
                raise ValueError("it has ** before an argument")
            keywords[word.arg] = _argument(word.value, source)
        return Arguments(tuple(_argument(node, source) for node in call.args), keywords)
    except SyntaxError as error:
        raise ValueError(error.msg) from None
    except (TypeError, RecursionError, MemoryError) as error:
        raise ValueError(str(error) or "it is nested too deeply") from None


def _argument(node: ast.expr, source: str) -> object:
    if isinstance(node, ast.Starred):
        raise ValueError("it has * before an argument")
    try:
        return _value(node)
    except ValueError:
        lines = source.encode().splitlines(keepends=True)  # The offsets count bytes.
        start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
        end = len(b"".join(lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)
        return Expression(source.encode()[start:end].decode())


class _Constants(ast.NodeTransformer):
    """Some plain values have no literal of their own."""

    def visit_Name(self, node: ast.expr) -> ast.expr:
        name = ast.unparse(node)
        if name in NAMES:
            return ast.Constant(NAMES[name])
        return node

    visit_Attribute = visit_Name

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.keywords or not (make := MAKERS.get(getattr(node.func, "id", ""))):
            raise ValueError("It is no literal.")
        return ast.Constant(make(*map(_value, node.args)))


def _value(node: ast.AST) -> object:
    return ast.literal_eval(_Constants().visit(node))


def literal(value: object, write_int: Callable[[int], str] = whole_number) -> str:
    """As `repr`, but the same in every run."""
    return Writer(write_int).write(value)


def parts(value: object, *, by_key: bool = False) -> Iterator[object]:
    """The value, and everything inside it. An object comes only once, and labels are left out.

    With `by_key`, a dict's entries and an object's attributes come in the order of their keys.
    """
    waiting = [value]
    seen = set()
    while waiting:
        part = waiting.pop()
        if isinstance(part, Instance):
            if part in seen:
                continue
            seen.add(part)
        yield part
        inside = _inside(part, by_key)
        if {int, float, str}.issuperset(map(type, inside)):
            yield from inside
        else:
            waiting += reversed(inside)


def _inside(value: object, by_key: bool) -> Sequence[Any]:
    match value:
        case list() | tuple() | deque():
            return value
        case dict() if by_key:
            return [part for key in sorted(value, key=literal) for part in (key, value[key])]
        case dict():
            return [part for pair in value.items() for part in pair]
        case set() | frozenset():  # Their own order differs from run to run.
            return sorted(value, key=literal)
        case Array() | View():
            return value.items
        case Series():
            return value.values.items
        case Frame():
            return value.data
        case Instance() if by_key:
            return [value.attributes[name] for name in sorted(value.attributes)]
        case Instance():
            return list(value.attributes.values())
        case Expression():
            return _constants_in(value.source)
    return ()


@lru_cache(maxsize=256)
def _constants_in(source: str) -> list[object]:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        nodes = ast.walk(ast.parse(f"({source}\n)"))
        return [node.value for node in nodes if isinstance(node, ast.Constant)]
    return []
