"""Python files as top-level statements, to keep some of them or to join two files."""

import ast
import builtins
import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from grader.decoding import decode_source

Name = tuple[str, str]
"""A module, and a top-level name in it."""
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom


class Block(NamedTuple):
    node: ast.stmt
    text: str
    """With the comments and empty lines above it."""


Modules = Mapping[str, list[Block]]


def parse(code: bytes) -> list[Block]:
    """It raises SyntaxError or ValueError for a file that is not Python."""
    text = decode_source(code).replace("\r\n", "\n").replace("\r", "\n")
    tree = ast.parse(text)
    if any(a.end_lineno == b.lineno for a, b in pairwise(tree.body)):
        return parse(ast.unparse(tree).encode())  # Two statements share a line.
    lines, blocks, start = text.rstrip().split("\n"), [], 0
    for node in tree.body:
        end = len(lines) if node is tree.body[-1] else node.end_lineno or 0
        blocks.append(Block(node, "\n".join(lines[start:end]) + "\n"))
        start = end
    return blocks


def render(blocks: Iterable[Block]) -> bytes:
    text, spaced = "", False
    for node, own in blocks:
        if spaced or isinstance(node, Definition):
            own = "\n\n" + own.lstrip("\n")
        elif text.endswith('"""\n') and not own.startswith("\n"):
            own = "\n" + own
        text, spaced = text + own, isinstance(node, Definition)
    return text.lstrip("\n").encode()


def block_of(node: ast.stmt) -> Block:
    return Block(node, ast.unparse(ast.fix_missing_locations(node)) + "\n")


def docstring(blocks: list[Block]) -> list[Block]:
    """The block that is the module's docstring, if there is one."""
    return [block for block in blocks[:1] if is_text(block.node)]


def is_text(node: ast.stmt) -> bool:
    value = node.value if isinstance(node, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def bound(node: ast.AST) -> set[str]:
    """The top-level names that a statement defines."""
    if isinstance(node, Definition):
        return {node.name}
    if isinstance(node, Import):
        return {_local(alias) for alias in node.names}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound(child)}


def names_in(blocks: Iterable[Block]) -> set[str]:
    return {name for block in blocks for name in bound(block.node)}


def used(node: ast.AST) -> set[str]:
    """The names that it reads, also in quoted annotations. `a.b` counts as `a` and `a.b`."""
    names = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Load):
            names.add(inner.id)
        elif isinstance(inner, ast.Attribute) and isinstance(inner.value, ast.Name):
            names.add(f"{inner.value.id}.{inner.attr}")
        hint = getattr(inner, "annotation", None) or getattr(inner, "returns", None)
        for part in ast.walk(hint) if hint else ():
            if isinstance(part, ast.Constant) and isinstance(part.value, str):
                with suppress(SyntaxError, ValueError):
                    names |= used(ast.parse(part.value))
    return names


def needed(modules: Modules, roots: Iterable[Name]) -> set[Name]:
    """The roots, and all that their statements use, in whichever of the modules it is."""
    found, waiting = set[Name](), list(roots)
    while waiting:
        if (item := waiting.pop()) in found or item[0] not in modules:
            continue
        found.add(item)
        module, name = item
        first = name.partition(".")[0]
        own = [block.node for block in modules[module] if first in bound(block.node)]
        if not own and not hasattr(builtins, first):
            own = [block.node for block in modules[module] if "*" in bound(block.node)]
            found |= {(module, "*")} if own else set()
        for node in own:
            waiting += needs(module, node, {name})
    return found


def needs(module: str, node: ast.stmt, asked: set[str]) -> Iterator[Name]:
    """What a statement uses. Of its top-level imports, only those of `asked` names count."""
    reads = used(node)
    yield from ((module, name) for name in reads)
    for inner in ast.walk(node):
        if not isinstance(inner, Import):
            continue
        for alias in inner.names:
            for first, _, attribute in (name.partition(".") for name in asked | reads):
                if alias.name != "*" and first != _local(alias):
                    continue
                if isinstance(inner, ast.ImportFrom) and inner.module:
                    yield inner.module, first if alias.name == "*" else alias.name
                else:
                    yield alias.name, attribute


def kept(blocks: list[Block], wanted: Callable[[str], bool]) -> list[Block]:
    """Without the statements and imports that define only names that are not wanted."""

    class Imports(ast.NodeTransformer):
        def visit_alias(self, node: ast.alias) -> ast.alias | None:
            return node if wanted(_local(node)) else None

        def generic_visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, Definition):
                return node
            super().generic_visit(node)
            body = getattr(node, "body", None)
            if isinstance(body, list) and body:
                body[:] = [n for n in body if getattr(n, "names", True)] or [ast.Pass()]
            return node

    result, gap = [], ""
    for block in blocks:
        names = bound(block.node)
        gap = gap or ("\n" if block.text.startswith("\n") else "")
        if is_future(block.node) or all(map(wanted, names)):
            text = block.text
        elif any(map(wanted, names)):
            block = block_of(Imports().visit(copy.deepcopy(block.node)))
            text = block.text
        else:
            continue
        result.append(Block(block.node, text if text.startswith("\n") else gap + text))
        gap = ""
    return result


def extract(modules: Modules, roots: Iterable[Name]) -> dict[str, list[Block]]:
    """The roots and what they need, with each module's docstring, and nothing else."""
    found, cut = needed(modules, roots), {}
    for module, blocks in modules.items():
        if names := {name for owner, name in found if owner == module}:
            defining = [block for block in blocks if bound(block.node)]
            cut[module] = docstring(blocks) + kept(defining, names.__contains__)
    return cut


def joined(first: list[Block], second: list[Block]) -> list[Block]:
    """One module with all of `first`, and what only `second` defines."""
    known, about = names_in(first) - {"*"}, docstring(second)
    new = kept(second[len(about) :], lambda name: name not in known)
    head = docstring(first) or about
    rest = first[len(docstring(first)) :]
    if about and head != about and ast.dump(about[0].node) != ast.dump(head[0].node):
        # Both say what is demanded of the student, so neither may be lost.
        texts = (ast.get_docstring(ast.Module([b.node], [])) or "" for b in (*head, *about))
        whole = ast.Module([ast.Expr(ast.Constant("\n\n".join(texts) + "\n"))], [])
        head = [Block(whole.body[0], ast.unparse(whole) + "\n")]
    count = next((n for n, b in enumerate(rest) if not isinstance(b.node, Import)), len(rest))
    imports = [block for block in new if isinstance(block.node, Import)]
    top = sorted([*rest[:count], *imports], key=lambda block: not is_future(block.node))
    return [*head, *top, *rest[count:], *(block for block in new if block not in imports)]


def _local(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
