"""Python files as top-level statements, to keep some of them or to join two files."""

import ast
import builtins
import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import NamedTuple

from grader.decoding import decode_source

Name = tuple[str, str]
"""A module, and a top-level name in it."""
Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
INTERNAL_METHODS = {"__new__", "__post_init__", "__init_subclass__", "__del__"}
"""The special methods that say only how a class is built, and not what it can do."""


class Block(NamedTuple):
    """A top-level statement."""

    node: ast.stmt
    text: str
    """Its source, with the comments and empty lines above it."""


Modules = Mapping[str, list[Block]]


def parse(code: bytes) -> list[Block]:
    """A file's statements. It raises SyntaxError or ValueError for a file that is not Python."""
    text = decode_source(code).replace("\r\n", "\n").replace("\r", "\n")
    tree = ast.parse(text)
    if any(a.end_lineno == b.lineno for a, b in pairwise(tree.body)):
        return parse(ast.unparse(tree).encode())  # Two statements share a line.
    lines = text.rstrip().split("\n")
    blocks = []
    start = 0
    for node in tree.body:
        end = node.end_lineno or 0
        if node is tree.body[-1]:
            end = len(lines)
        blocks.append(Block(node, "\n".join(lines[start:end]) + "\n"))
        start = end
    return blocks


def render(blocks: Iterable[Block]) -> bytes:
    """The file that holds these statements, with two empty lines around each definition."""
    text = ""
    follows_definition = False
    for node, own in blocks:
        if follows_definition or isinstance(node, Definition):
            own = "\n\n" + own.lstrip("\n")
        elif text.endswith('"""\n') and not own.startswith("\n"):
            own = "\n" + own
        text += own
        follows_definition = isinstance(node, Definition)
    return text.lstrip("\n").encode()


def block_of(node: ast.stmt) -> Block:
    """The statement, written anew with no comments."""
    return Block(node, ast.unparse(ast.fix_missing_locations(node)) + "\n")


def docstring_block(text: str) -> Block:
    """A module's docstring with this text."""
    node = ast.Expr(ast.Constant(text))
    return Block(node, ast.unparse(ast.Module([node], [])) + "\n")


def docstring(blocks: list[Block]) -> list[Block]:
    """The block that is the module's docstring, if there is one."""
    return [block for block in blocks[:1] if is_text(block.node)]


def bare_code(node: ast.stmt) -> str:
    """A statement's source without its comments and docstrings."""
    node = copy.deepcopy(node)
    for inner in ast.walk(node):
        if isinstance(inner, Definition):
            inner.body = [line for line in inner.body if not is_text(line)] or [ast.Pass()]
    return ast.unparse(node)


def is_text(node: ast.stmt) -> bool:
    """Whether a statement is only a string, as a docstring is."""
    if not isinstance(node, ast.Expr):
        return False
    return isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def is_public(name: str) -> bool:
    """Whether other code may rely on this name. It may on a special method such as `__len__`."""
    is_special = name.startswith("__") and name.endswith("__") and name not in INTERNAL_METHODS
    return is_special or not name.startswith("_")


def fields_of(node: ast.ClassDef) -> list[ast.stmt]:
    """The lines of a dataclass or a named tuple that are public parameters of the class."""
    marks = " ".join(map(ast.unparse, [*node.decorator_list, *node.bases]))
    if "dataclass" not in marks and "NamedTuple" not in marks:
        return []
    return list(filter(_is_parameter, node.body))


def _is_parameter(member: ast.stmt) -> bool:
    text = ast.unparse(member)
    hidden = text.startswith("_") or "ClassVar" in text or "init=False" in text
    return isinstance(member, ast.AnnAssign) and not hidden


def bound(node: ast.AST) -> set[str]:
    """The names that a statement defines in its own scope."""
    if isinstance(node, Definition):
        return {node.name}
    if isinstance(node, Import):
        return {_local_name(alias) for alias in node.names}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound(child)}


def names_in(blocks: Iterable[Block]) -> set[str]:
    """The top-level names that these statements define."""
    return {name for block in blocks for name in bound(block.node)}


def used(node: ast.AST) -> set[str]:
    """The names that it reads, other than its own variables. `a.b` counts as `a` and `a.b`."""
    names = _in_quoted_annotation(node)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        names.add(node.id)
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        names.add(f"{node.value.id}.{node.attr}")
    variables, outside = _scope_of(node)
    for child in ast.iter_child_nodes(node):
        names |= {name for name in used(child) if name.partition(".")[0] not in variables}
    for child in outside:
        names |= used(child)
    return names


def _scope_of(node: ast.AST) -> tuple[set[str], list[ast.AST]]:
    """The variables of a function or a comprehension, and its parts that are outside their scope."""
    if isinstance(node, Comprehension):
        targets = {name for loop in node.generators for name in bound(loop.target)}
        return targets, [node.generators[0].iter]
    if not isinstance(node, Function | ast.Lambda):
        return set(), []
    variables = {part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)}
    if isinstance(node, ast.Lambda):
        return variables, [node.args]
    variables.update(name for statement in node.body for name in bound(statement))
    for inner in ast.walk(node):
        if isinstance(inner, ast.Global):
            variables -= set(inner.names)
        elif isinstance(inner, Import):  # `needs` follows these to their modules.
            variables -= bound(inner)
    return variables, [node.args, *node.decorator_list, *filter(None, [node.returns])]


def _in_quoted_annotation(node: ast.AST) -> set[str]:
    names: set[str] = set()
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    if annotation is None:
        return names
    for part in ast.walk(annotation):
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            with suppress(SyntaxError, ValueError):
                names |= used(ast.parse(part.value))
    return names


def needed(modules: Modules, roots: Iterable[Name]) -> set[Name]:
    """The roots, and all that their statements use, in whichever of the modules it is."""
    found: set[Name] = set()
    waiting = list(roots)
    while waiting:
        module, name = waiting.pop()
        if (module, name) in found or module not in modules:
            continue
        found.add((module, name))
        first = name.partition(".")[0]
        defining = [node for node, _ in modules[module] if first in bound(node)]
        if not defining and not hasattr(builtins, first):
            defining = [node for node, _ in modules[module] if "*" in bound(node)]
            if defining:
                found.add((module, "*"))
        for node in defining:
            waiting += needs(module, node, {name})
    return found


def needs(module: str, node: ast.stmt, asked: set[str]) -> Iterator[Name]:
    """What a statement uses. Of its top-level imports, only those of `asked` names count."""
    reads = used(node)
    for name in reads:
        yield module, name
    for inner in ast.walk(node):
        if isinstance(inner, Import):
            for name in asked | reads:
                yield from _imported_as(name, inner)


def _imported_as(name: str, statement: Import) -> Iterator[Name]:
    """Where a name, such as `a` or `a.b`, comes from if this statement imports it."""
    first, _, attribute = name.partition(".")
    for alias in statement.names:
        if alias.name != "*" and first != _local_name(alias):
            continue
        if not isinstance(statement, ast.ImportFrom) or not statement.module:
            yield alias.name, attribute
        elif alias.name == "*":
            yield statement.module, first
        else:
            yield statement.module, alias.name


def kept(blocks: list[Block], wanted: Callable[[str], bool]) -> list[Block]:
    """Without the statements and imports that define only names that are not wanted."""
    result = []
    after_empty_line = False
    for block in blocks:
        names = bound(block.node)
        after_empty_line |= block.text.startswith("\n")
        if not is_future(block.node) and not all(map(wanted, names)):
            if not any(map(wanted, names)):
                continue
            block = block_of(_ImportFilter(wanted).visit(copy.deepcopy(block.node)))
        if after_empty_line and not block.text.startswith("\n"):
            block = Block(block.node, "\n" + block.text)
        result.append(block)
        after_empty_line = False
    return result


class _ImportFilter(ast.NodeTransformer):
    """Takes the names that are not wanted out of a statement's imports."""

    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.wanted = wanted

    def visit_alias(self, node: ast.alias) -> ast.alias | None:
        if self.wanted(_local_name(node)):
            return node
        return None

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, Definition):
            return node
        super().generic_visit(node)
        for field in ("body", "orelse"):
            statements = getattr(node, field, None)
            if isinstance(statements, list) and statements:
                left = [one for one in statements if not isinstance(one, Import) or one.names]
                statements[:] = left or [ast.Pass()]
        return node


def extract(modules: Modules, roots: Iterable[Name]) -> dict[str, list[Block]]:
    """The roots and what they need, with each module's docstring, and nothing else."""
    found = needed(modules, roots)
    extracted = {}
    for module, blocks in modules.items():
        names = {name for owner, name in found if owner == module}
        if names:
            defining = [block for block in blocks if bound(block.node)]
            extracted[module] = docstring(blocks) + kept(defining, names.__contains__)
    return extracted


def joined(first: list[Block], second: list[Block]) -> list[Block]:
    """One module with all of `first`, and what only `second` defines."""
    known = names_in(first) - {"*"}
    old = first[len(docstring(first)) :]
    new = kept(second[len(docstring(second)) :], lambda name: name not in known)
    old_imports = list(takewhile(lambda block: isinstance(block.node, Import), old))
    new_imports = [block for block in new if isinstance(block.node, Import)]
    imports = sorted(old_imports + new_imports, key=lambda block: not is_future(block.node))
    rest = old[len(old_imports) :] + [block for block in new if block not in new_imports]
    return _joined_docstring(docstring(first) + docstring(second)) + imports + rest


def _joined_docstring(blocks: list[Block]) -> list[Block]:
    """Each says what is demanded of the student, so none may be lost."""
    texts = [ast.get_docstring(ast.Module([block.node], [])) or "" for block in blocks]
    if len(set(texts)) <= 1:
        return blocks[:1]
    return [docstring_block("\n\n".join(texts) + "\n")]


def _local_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
