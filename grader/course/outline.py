"""Make stubs from solutions: the signatures and docstrings, and only what those need."""

import ast
import copy
from collections.abc import Collection, Iterator

from grader.course import source
from grader.course.source import Block, Definition, Modules, Name

Function = ast.FunctionDef | ast.AsyncFunctionDef


def outline(solutions: Modules, asked: Collection[Name]) -> dict[str, list[Block]]:
    """The stubs of the `asked` functions and classes, by module."""
    roots = {*asked, *_exceptions(solutions, asked)}
    bare = {
        module: _Outliner(module, solutions, {name for m, name in asked if m == module}).blocks()
        for module in solutions
    }
    return source.extract(bare, roots)


def is_unwritten(node: ast.stmt) -> bool:
    """Whether a function or class is a stub that gives the student no code but an `__init__`."""
    body = [n for n in node.body if not source.is_text(n)] if isinstance(node, Definition) else []
    if isinstance(node, ast.ClassDef):
        rest = [n for n in body if getattr(n, "name", "") != "__init__"]
        return bool(rest) and all(map(is_unwritten, rest))
    raises = len(body) == 1 and isinstance(body[0], ast.Raise)
    return raises and "NotImplementedError" in source.used(body[0])


def _exceptions(solutions: Modules, asked: Collection[Name]) -> Iterator[Name]:
    """The public classes that the solutions raise, as a student must raise them too."""
    reached = source.needed(solutions, asked)
    for module, blocks in solutions.items():
        nodes = [n for n, _ in blocks if any((module, name) in reached for name in source.bound(n))]
        for node in (inner for outer in nodes for inner in ast.walk(outer)):
            if isinstance(node, ast.Raise) and node.exc:
                name = ast.unparse(node.exc.func if isinstance(node.exc, ast.Call) else node.exc)
                if not name.startswith("_") and _is_own_class(solutions, (module, name)):
                    yield from {(module, name), (module, name.partition(".")[0])}


def _is_own_class(solutions: Modules, name: Name) -> bool:
    last = name[1].rpartition(".")[2]
    return any(
        isinstance(node, ast.ClassDef) and node.name == last
        for module, _ in source.needed(solutions, [name])
        for node, _ in solutions[module]
    )


class _Outliner(ast.NodeTransformer):
    """Takes every body out of a module. What is then unused is dropped later."""

    def __init__(self, module: str, solutions: Modules, asked: set[str]) -> None:
        self.original, self.asked = solutions[module], asked
        nodes = [node for node, _ in self.original]
        self.classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        self.own = {
            name
            for node in nodes
            if isinstance(node, Definition) or _imports_from(node, solutions)
            for name in source.bound(node)
        }
        """Names that cannot be called while the stub is imported, as they have no body there."""
        everything = [node for blocks in solutions.values() for node, _ in blocks]
        signatures = (n for node in everything for n in ast.walk(node) if isinstance(n, Function))
        self.defaults = {name for function in signatures for name in source.used(function.args)}
        self.inherited = {
            ast.unparse(base).rpartition(".")[2]
            for node in everything
            if isinstance(node, ast.ClassDef) and node not in nodes
            for base in node.bases
        }

    def blocks(self) -> list[Block]:
        head, done = source.docstring(self.original), set[str]()
        result = []
        for node, _ in reversed(self.original[len(head) :]):  # A later definition is the one used.
            names = source.bound(node)
            if not names & self.asked:
                result.append(source.block_of(self.visit(copy.deepcopy(node))))
            for name in sorted((names & self.asked) - done):
                if stub := self._asked(name, node):
                    result.append(source.block_of(self.visit(copy.deepcopy(stub))))
                    done.add(name)
        for name in sorted(self.asked & source.names_in(self.original) - done):
            # It is imported or computed, and to show from what would give it away.
            unknown = ast.parse(f"def {name}(*args, **kwargs): ...").body[0]
            result.insert(0, source.block_of(self.visit(unknown)))
        return [*(source.Block(b.node, _docstring_of(b)) for b in head), *reversed(result)]

    def _asked(self, name: str, node: ast.stmt) -> ast.stmt | None:
        for inner in ast.walk(node):
            if isinstance(inner, Definition) and inner.name == name:
                return inner
        if isinstance(value := getattr(node, "value", None), ast.Lambda):
            return ast.parse(f"def {name}({ast.unparse(value.args)}): ...").body[0]
        return None

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        node.body = [*_about(node), ast.Raise(ast.Name("NotImplementedError", ast.Load()))]
        node.decorator_list = self._decorators(node)
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        members: list[ast.stmt] = []
        if node.name in self.asked or node.name in self.inherited:
            members = self._public(node)
        members[:0] = [
            member
            for member in node.body
            if not isinstance(member, Definition)
            and any(f"{node.name}.{name}" in self.defaults for name in source.bound(member))
        ]
        node.body = [*_about(node), *members] or [ast.Pass()]
        node.decorator_list = self._decorators(node)
        return self.generic_visit(node)

    def _public(self, node: ast.ClassDef) -> list[ast.stmt]:
        """Its public methods, with those of the helper classes that it is built on."""
        members: list[ast.stmt] = [
            member
            for member in node.body
            if isinstance(member, Function) and (member.name == "__init__" or member.name[0] != "_")
        ]
        if any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list):
            members[:0] = filter(_is_parameter, node.body)
        for base in list(node.bases):
            name = ast.unparse(base)
            if name in self.classes and name not in self.asked and name != node.name:
                helper = copy.deepcopy(self.classes[name])
                known = {name for member in members for name in source.bound(member)}
                members[:0] = [m for m in self._public(helper) if not source.bound(m) & known]
                node.bases = [other for other in node.bases if other is not base] + helper.bases
        return members

    def _decorators(self, node: Definition) -> list[ast.expr]:
        return [one for one in node.decorator_list if not source.used(one) & self.own]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return ast.Constant(...) if source.used(node) & self.own else self.generic_visit(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return ast.Constant(...) if source.used(node) & self.own else node


def _is_parameter(member: ast.stmt) -> bool:
    """Whether a line of a dataclass is a parameter of its `__init__`."""
    text = ast.unparse(member)
    hidden = text.startswith("_") or "ClassVar" in text or "init=False" in text
    return isinstance(member, ast.AnnAssign) and not hidden


def _imports_from(node: ast.stmt, modules: Collection[str]) -> bool:
    if isinstance(node, ast.ImportFrom):
        return bool(node.level) or node.module in modules
    return isinstance(node, ast.Import) and any(alias.name in modules for alias in node.names)


def _about(node: Definition) -> list[ast.stmt]:
    return [first for first in node.body[:1] if source.is_text(first)]


def _docstring_of(block: Block) -> str:
    """Without the comments around it."""
    return ast.unparse(ast.Module([block.node], [])) + "\n"
