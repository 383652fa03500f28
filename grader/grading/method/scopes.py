"""A submission's files as syntax trees, with the statements that give each name its value."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader import notebook
from grader.course.source import Comprehension, Definition, Function, Import

Callable = Function | ast.Lambda
_FILLING = ("add", "append", "extend", "insert", "setdefault", "sort", "update")


class Binding(NamedTuple):
    """One place where a name gets a value, or where that value is changed."""

    node: ast.AST
    """A definition, an import's alias, a parameter, or the name itself."""
    value: ast.expr | None = None
    is_change: bool = False


class File:
    """One parsed file. It raises what `ast.parse` raises."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines = re.split(r"\r\n?|\n", text)
        self.tree = notebook.parse(text)
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.bindings: dict[ast.AST, dict[str, list[Binding]]] = defaultdict(dict)
        """By scope, and then by name."""
        self.stored: dict[str, list[ast.expr | None]] = defaultdict(list)
        """The values that are assigned to an attribute of each name, on whatever object."""
        self._outer: dict[tuple[ast.AST, str], ast.AST] = {}
        for node in self.parents:
            if isinstance(node, ast.Global | ast.Nonlocal):
                self._declare(node)
        for node in self.parents:
            self._note(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope_of(self, node: ast.AST) -> ast.AST:
        """The scope in which a node is evaluated. A default value belongs to the outer one."""
        path = [node]
        for parent in self.ancestors(node):
            if isinstance(parent, Comprehension):
                if parent.generators[0].iter not in path[-2:]:
                    return parent
            elif isinstance(parent, ast.Lambda):
                if path[-1] is parent.body:
                    return parent
            elif isinstance(parent, Definition) and isinstance(path[-1], ast.stmt):
                return parent
            path.append(parent)
        return self.tree

    def function_of(self, node: ast.AST) -> Callable | None:
        """The function whose call runs this node. It is None for what runs on import."""
        scope = self.scope_of(node)
        while scope is not self.tree:
            if isinstance(scope, Callable):
                return scope
            scope = self.scope_of(scope)
        return None

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(one for one in (node, *self.ancestors(node)) if isinstance(one, ast.stmt))

    def lookup(self, name: ast.Name, as_script: bool) -> list[Binding]:
        """What a name may stand for where it is read. It is empty for a built-in name."""
        scope = first = self.scope_of(name)
        while scope is not self.tree and self._outer.get((scope, name.id)) is not self.tree:
            found = self.bindings[scope].get(name.id, [])
            if isinstance(scope, ast.ClassDef):  # Its methods do not see its names.
                found = [one for one in found if scope is first and _end(one.node) < _end(name)]
                found = [one for one in found if not self._is_in_own_value(name, one)]
            if found:
                return found
            scope = self.scope_of(scope)
        if self.function_of(name):
            return self.top_level(name.id, as_script)
        return self.top_level(name.id, as_script, name)

    def top_level(self, name: str, as_script: bool, at: ast.AST | None = None) -> list[Binding]:
        """The bindings that are in force once the file is loaded, or while it runs `at`."""
        found: list[Binding] = []
        in_functions = []
        for binding in sorted(self.bindings[self.tree].get(name, []), key=lambda b: _end(b.node)):
            statement = self.statement_of(binding.node)
            if self.function_of(binding.node):
                in_functions.append(binding)
                continue
            if at and self._comes_later(binding, at):
                continue
            if not as_script and self._is_under_main(statement):
                continue
            if self.parents[statement] is self.tree and _replaces(statement, binding):
                found = [binding]
            else:
                found.append(binding)
        found += in_functions
        if not any(isinstance(one.node, ast.Name) and not one.is_change for one in found):
            # Only a variable is filled in. `np.append(...)` changes no module.
            return [binding for binding in found if not binding.is_change]
        return found

    def _comes_later(self, binding: Binding, at: ast.AST) -> bool:
        if self._is_in_own_value(at, binding):
            return True
        top = [at, *self.ancestors(at)][-2]
        return _end(binding.node) > _end(top)

    def _is_in_own_value(self, name: ast.AST, binding: Binding) -> bool:
        """Whether it is read by the very statement that binds it, as in `sum = sum(x)`."""
        statement = self.statement_of(binding.node)
        return statement is self.statement_of(name) and isinstance(
            statement, ast.Assign | ast.AnnAssign | Definition
        )

    def _is_under_main(self, statement: ast.stmt) -> bool:
        path = [statement, *self.ancestors(statement)]
        top = path[-2]
        if not isinstance(top, ast.If) or not is_main_guard(top):
            return False
        return any(node in top.body for node in path)

    def _declare(self, node: ast.Global | ast.Nonlocal) -> None:
        scope = self.scope_of(node)
        for name in node.names:
            if isinstance(node, ast.Global):
                self._outer[scope, name] = self.tree
            else:
                self._outer[scope, name] = self.function_of(scope) or self.tree

    def _note(self, node: ast.AST) -> None:
        parent = self.parents[node]
        if isinstance(node, Definition | ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
            if node.name:
                self._bind(node.name, Binding(node))
        elif isinstance(node, ast.alias):
            self._bind(node.asname or node.name.partition(".")[0], Binding(node))
        elif isinstance(node, ast.arg) and isinstance(parent, ast.arguments):
            names = self.bindings[self.parents[parent]]
            names.setdefault(node.arg, []).append(Binding(node, _default_of(node, parent)))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self._bind(node.id, Binding(node, self._assigned(node)))
        elif isinstance(node, ast.Name) and self._is_changed(node):
            self._bind(node.id, Binding(node, is_change=True))
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.stored[node.attr].append(self._assigned(node))

    def _bind(self, name: str, binding: Binding) -> None:
        scope = self.scope_of(binding.node)
        while isinstance(scope, Comprehension) and isinstance(
            self.parents[binding.node], ast.NamedExpr
        ):
            scope = self.scope_of(scope)
        scope = self._outer.get((scope, name), scope)
        self.bindings[scope].setdefault(name, []).append(binding)

    def _assigned(self, target: ast.AST) -> ast.expr | None:
        parent = self.parents[target]
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            return parent.value
        if isinstance(parent, ast.Tuple | ast.List):
            whole = self._assigned(parent)
            if isinstance(whole, ast.Tuple | ast.List) and len(whole.elts) == len(parent.elts):
                values: dict[ast.AST, ast.expr] = dict(zip(parent.elts, whole.elts, strict=True))
                return values[target]
        return None

    def _is_changed(self, name: ast.Name) -> bool:
        """Whether top-level code fills this value in, as `TABLE[n] = 1` and `TABLE.add(1)` do."""
        node: ast.AST = name
        parent = self.parents[node]
        while isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node:
            node = parent
            parent = self.parents[node]
        if node is name or self.scope_of(name) is not self.tree:
            return False
        if isinstance(parent, ast.Call) and parent.func is node:
            return isinstance(node, ast.Attribute) and node.attr in _FILLING
        return isinstance(getattr(node, "ctx", None), ast.Store)


def is_main_guard(node: ast.AST) -> bool:
    """Whether it is `if __name__ == "__main__"`."""
    if not isinstance(node, ast.If):
        return False
    return ast.unparse(node.test) in ("__name__ == '__main__'", "'__main__' == __name__")


def _replaces(statement: ast.stmt, binding: Binding) -> bool:
    """Whether the name's earlier values are gone after this statement."""
    return not binding.is_change and isinstance(statement, Definition | ast.Assign | Import)


def _default_of(parameter: ast.arg, parameters: ast.arguments) -> ast.expr | None:
    positional = [*parameters.posonlyargs, *parameters.args]
    defaults: dict[ast.arg, ast.expr | None] = {}
    defaults.update(zip(reversed(positional), reversed(parameters.defaults), strict=False))
    defaults.update(zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True))
    return defaults.get(parameter)


def _end(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)
