"""Find the code that some functions can reach, and all that this code uses."""

import ast
from collections.abc import Iterable, Iterator

from grader.course.source import Definition, Function
from grader.grading.method.meanings import UNKNOWN, Instance, Meaning, Own, Program
from grader.grading.method.scopes import Binding, File, is_main_guard

_OPERATOR = ast.expr_context | ast.operator | ast.unaryop | ast.boolop | ast.cmpop
"""All trees share one node for each of these, so they belong to no file."""


class Reach:
    """Add the starting points, and then call `follow`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.nodes: dict[ast.AST, None] = {}
        """All that is reached, in the order in which it was found."""
        self.classes: list[ast.ClassDef] = []
        self._waiting: list[ast.AST] = []
        self._walked: set[ast.AST] = set()
        self._attributes: set[str] = set()
        """The names that are asked of objects whose class is not certain."""

    def add_name(self, module: str, name: str) -> None:
        """Add a function, a whole class, or a method as CLASS.METHOD."""
        first, _, method = name.partition(".")
        bindings = self.program.exported(module, first)
        self._add_bindings(bindings)
        for meaning in self.program.of_bindings(bindings):
            if isinstance(meaning, ast.ClassDef) and method:
                self._add_bindings(self.program.in_class(meaning, method))
            elif isinstance(meaning, ast.ClassDef):
                self._add_methods(meaning)

    def add_file(self, file: File) -> None:
        """Add all of a file, as for a script."""
        self._waiting += file.tree.body
        self._waiting += [node for node in file.parents if isinstance(node, Definition)]

    def follow(self) -> None:
        while self._waiting:
            node = self._waiting.pop()
            if node not in self._walked:
                self._walked.add(node)
                self.nodes[node] = None
                self._waiting += _parts_that_run(node)
                self._follow_references(node)

    def methods_named(self, name: str) -> list[Binding]:
        """What the classes that are reached define under this name."""
        return [one for owner in self.classes for one in self._members(owner).get(name, [])]

    def _members(self, owner: ast.ClassDef) -> dict[str, list[Binding]]:
        return self.program.file_of(owner).bindings[owner]

    def _follow_references(self, node: ast.AST) -> None:
        program = self.program
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            self._add_bindings(program.bindings(node))
        elif isinstance(node, ast.alias):
            self._follow_import(node)
        elif isinstance(node, ast.ClassDef):
            self._add_class(node)
        elif access := program.attribute_access(node):
            for owner in program.meanings(access[0]):
                self._add_member(owner, access[1])

    def _follow_import(self, alias: ast.alias) -> None:
        source = self.program.source_of(alias)
        if not isinstance(source, Own):
            return
        self._add_member(source, alias.name)
        # What a script imports does its top-level work as a part of that script.
        file = self.program.module(source.module)
        if file and self.program.file_of(alias) in self.program.scripts:
            idle = Definition | ast.Import | ast.ImportFrom
            self._waiting += [
                node
                for node in file.tree.body
                if not (isinstance(node, idle) or is_main_guard(node))
            ]

    def _add_member(self, owner: Meaning, name: str) -> None:
        if isinstance(owner, Own):
            self._add_bindings(self.program.exported(owner.module, name))
        elif isinstance(owner, ast.ClassDef):
            self._add_bindings(self.program.in_class(owner, name))
        elif owner == UNKNOWN or isinstance(owner, Instance):  # It may be of a subclass.
            self._attributes.add(name)
            self._add_bindings(self.methods_named(name))
            if isinstance(owner, Instance):
                self._waiting.append(owner.of)

    def _add_class(self, owner: ast.ClassDef) -> None:
        """Python calls a method such as `__len__` with no mention of its name."""
        self.classes.append(owner)
        for name, bindings in self._members(owner).items():
            if name in self._attributes or (name.startswith("__") and name.endswith("__")):
                self._add_bindings(bindings)

    def _add_methods(self, owner: ast.ClassDef) -> None:
        family = [owner]
        for one in family:
            self._waiting += [one, *one.body]
            family += [base for base in self.program.bases(one) if base not in family]

    def _add_bindings(self, bindings: Iterable[Binding]) -> None:
        for node, *_ in bindings:
            file = self.program.file_of(node)
            if isinstance(node, Definition | ast.alias):
                self._waiting.append(node)
            elif isinstance(node, ast.Name) and not file.function_of(node):
                # The value is made on import, perhaps by a loop.
                statement = file.statement_of(node)
                self._waiting.append(statement)
                for outer in file.ancestors(statement):
                    if isinstance(outer, ast.For | ast.While):
                        self._waiting.append(outer)


def _parts_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """A node's children, without annotations, dead code, and definitions that are only made."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns") or _is_dead_branch(node, field):
            continue
        if not isinstance(value, list):
            value = [value]
        for child in value:
            if isinstance(child, Function) and not isinstance(node, ast.ClassDef):
                if child.decorator_list:  # A decorator may put it to use.
                    yield child
            elif isinstance(child, ast.AST) and not isinstance(child, Definition | _OPERATOR):
                yield child
            if isinstance(child, ast.Return | ast.Raise):
                break


def _is_dead_branch(node: ast.AST, field: str) -> bool:
    if not isinstance(node, ast.If | ast.While) or not isinstance(node.test, ast.Constant):
        return False
    return field == "body" and not node.test.value
