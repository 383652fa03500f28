"""Change a written input a little, in ways that most often leave it a valid input.

No word is changed, as a task may allow only a few. No list changes its length, which may be fixed.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import TypeVar

T = TypeVar("T")
MAX_LENGTH = 2_000
"""A longer input has no neighbours, as there would be too many to make."""
MAX_TRIED = 24


def some_of(candidates: list[T]) -> list[T]:
    """A few of them, which are the same in every run."""
    return Random(0).sample(candidates, min(len(candidates), MAX_TRIED))


def nearby_calls(call: str) -> list[str]:
    """The arguments of a call, each time with one number, sentence or list changed."""
    if len(call) > MAX_LENGTH:
        return []
    tree = ast.parse(f"f({call}\n)")
    found = []
    for node in ast.walk(tree):
        for field, other in _changes_to(node):
            own = getattr(node, field)
            setattr(node, field, other)
            found.append(ast.unparse(tree).removeprefix("f(").removesuffix(")"))
            setattr(node, field, own)
    return list(dict.fromkeys(found))


def _changes_to(node: ast.AST) -> list[tuple[str, object]]:
    """Each other form of the node, as one of its fields and the value to put there."""
    if isinstance(node, ast.Constant):
        return [("value", other) for other in _nearby_values(node.value)]
    if isinstance(node, ast.List):
        return [("elts", items) for items in _with_one_repeated(node.elts)]
    return []


def nearby_lines(line: str) -> list[str]:
    """A line of input, each time with one of its numbers changed, or else one of its words."""
    if len(line) > MAX_LENGTH:
        return []
    words = line.split(" ")
    found = []
    for n, word in enumerate(words):
        digits = word.removeprefix("-")
        with suppress(ValueError, SyntaxError):
            if digits[:1].isdigit():
                for other in _nearby_values(ast.literal_eval(digits)):
                    changed = word.replace(digits, str(other))
                    found.append(" ".join([*words[:n], changed, *words[n + 1 :]]))
    return found or [str(other) for other in _nearby_values(line)]


def _nearby_values(value: object) -> list[float | str]:
    """A number keeps its sign, which Python writes apart from it, and does not become 0."""
    if type(value) is int:
        others = {value - 3, value - 2, value - 1, value + 1, value + 2, value // 2} - {value}
        return [other for other in sorted(others) if other > 0]
    if type(value) is float and 0 < value < 1e300:
        return [float(f"{value * factor:.3g}") for factor in (0.5, 0.7, 0.8, 0.9)]
    if isinstance(value, str) and value.count(" ") > 1:
        return [" ".join(words) for words in _with_one_repeated(value.split(" "))]
    return []


def _with_one_repeated(items: list[T]) -> Iterator[list[T]]:
    """The list with an item in the place of the one beside it. If it was sorted, it still is."""
    for n in range(len(items) - 1):
        for item in items[n : n + 2]:
            yield [*items[:n], item, item, *items[n + 2 :]]
