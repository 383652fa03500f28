"""Work out what an expression of a submission may stand for, through its aliases and imports."""

import ast
import builtins
from collections.abc import Callable, Iterable
from typing import NamedTuple

from grader.course.source import Comprehension, Definition, Function
from grader.grading.method.scopes import Binding, File


class Outside(NamedTuple):
    """Something of Python's, a library's or a given file's, by its full dotted name."""

    name: str


class Own(NamedTuple):
    """A module or a package of the student's, by its dotted name."""

    module: str


class Instance(NamedTuple):
    """An object of one of the student's classes."""

    of: ast.ClassDef


PLAIN = "a list, a string or another value of a built-in type"
UNKNOWN = "anything"
Meaning = Outside | Own | Instance | ast.AST | str
"""A node stands for a function or a class of the student's."""
_LITERALS = ast.List | ast.Tuple | ast.Set | ast.Dict | ast.JoinedStr | Comprehension
_PLAIN_MAKERS = {Outside(f"builtins.{name}") for name in ("list", "dict", "set", "str", "tuple")}
_IMPORTERS = {Outside("builtins.__import__"), Outside("importlib.import_module")}


class Program:
    """A submission's modules, which are read as they are needed."""

    def __init__(self, read: Callable[[str], File | None], is_own: Callable[[str], bool]) -> None:
        """Both take a dotted name. A folder is the student's own too, but has nothing to read."""
        self._read = read
        self._is_own = is_own
        self._modules: dict[str, File | None] = {}
        self._files: dict[ast.AST, File] = {}
        self._known: dict[ast.AST, set[Meaning]] = {}
        self.scripts: set[File] = set()
        """The files that are run as programs."""

    def module(self, name: str) -> File | None:
        if name not in self._modules:
            file = self._modules[name] = self._read(name)
            if file:
                self._files |= dict.fromkeys([file.tree, *file.parents], file)
        return self._modules[name]

    def file_of(self, node: ast.AST) -> File:
        return self._files[node]

    def bindings(self, name: ast.Name) -> list[Binding]:
        file = self.file_of(name)
        return file.lookup(name, file in self.scripts) or self._starred(file, name.id, set())

    def exported(self, module: str, name: str) -> list[Binding]:
        """The bindings of a top-level name of one of the student's modules."""
        file = self.module(module)
        if not file:
            return []
        return file.top_level(name, file in self.scripts) or self._starred(file, name, set())

    def _starred(self, file: File, name: str, seen: set[File]) -> list[Binding]:
        seen.add(file)
        for source in self._star_imports(file):
            other = isinstance(source, Own) and self.module(source.module)
            if not other or other in seen:
                continue
            if found := other.top_level(name, False) or self._starred(other, name, seen):
                return found
        return []

    def _star_imports(self, file: File) -> list[Outside | Own]:
        return [self.source_of(star.node) for star in file.bindings[file.tree].get("*", [])]

    def source_of(self, alias: ast.AST) -> Outside | Own:
        """The module that an import statement takes this alias from."""
        file = self.file_of(alias)
        statement = file.parents[alias]
        if not isinstance(statement, ast.ImportFrom):
            return self._imported(getattr(alias, "name", ""))
        if not statement.level:
            return self._imported(statement.module or "")
        package = file.path.split("/")[: -statement.level]
        return self._imported(".".join(filter(None, ["student", *package, statement.module])))

    def _imported(self, name: str) -> Outside | Own:
        if name.partition(".")[0] == "student":  # A submission is also loaded as this package.
            name = name.partition(".")[2]
        if not name or self._is_own(name):
            return Own(name)
        return Outside(name)

    def meanings(self, node: ast.AST | None) -> set[Meaning]:
        if node is None:
            return {UNKNOWN}
        if node not in self._known:
            self._known[node] = set()  # A value that is defined by itself adds nothing new.
            self._known[node] = self._meanings(node)
        return self._known[node]

    def _of_any(self, nodes: Iterable[ast.AST | None]) -> set[Meaning]:
        return {meaning for node in nodes for meaning in self.meanings(node)}

    def _meanings(self, node: ast.AST) -> set[Meaning]:
        if isinstance(node, Definition | ast.Lambda):
            return {node}
        if isinstance(node, ast.Name):
            return self._of_name(node)
        if isinstance(node, ast.alias):
            return self._of_alias(node)
        if access := self.attribute_access(node):
            return self._of_attribute(*access)
        if isinstance(node, ast.Call):
            return self._of_call(node)
        if isinstance(node, ast.IfExp):
            return self._of_any([node.body, node.orelse])
        if isinstance(node, ast.BoolOp):
            return self._of_any(node.values)
        if isinstance(node, ast.Constant) and node.value is None:
            return set()
        if isinstance(node, _LITERALS | ast.Constant):
            return {PLAIN}
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return {PLAIN}
        return {UNKNOWN}

    def attribute_access(self, node: ast.AST) -> tuple[ast.expr, str] | None:
        """The object and the name in `a.b`, `getattr(a, "b")` or `__builtins__["b"]`."""
        if isinstance(node, ast.Attribute):
            return node.value, node.attr
        if isinstance(node, ast.Subscript):
            name = _text(node.slice)
            if name and Outside("builtins") in self.meanings(node.value):
                return node.value, name
        if isinstance(node, ast.Call) and len(node.args) > 1:
            name = _text(node.args[1])
            if name and Outside("builtins.getattr") in self.meanings(node.func):
                return node.args[0], name
        return None

    def _of_name(self, name: ast.Name) -> set[Meaning]:
        if bindings := self.bindings(name):
            return self.of_bindings(bindings)
        if name.id == "__builtins__":
            return {Outside("builtins")}
        if hasattr(builtins, name.id):
            return {Outside(f"builtins.{name.id}")}
        stars = [one for one in self._star_imports(self.file_of(name)) if isinstance(one, Outside)]
        return {Outside(f"{star.name}.{name.id}") for star in stars} or {UNKNOWN}

    def of_bindings(self, bindings: Iterable[Binding]) -> set[Meaning]:
        found: set[Meaning] = set()
        for node, value, is_change in bindings:
            if isinstance(node, Definition | ast.alias):
                found |= self.meanings(node)
            elif isinstance(node, ast.arg):
                found |= self.meanings(value) - {UNKNOWN} | {self._of_parameter(node)}
            elif not is_change:
                found |= self.meanings(value)
        return found

    def _of_parameter(self, parameter: ast.arg) -> Meaning:
        """The first parameter of a method is an object of its class."""
        parents = self.file_of(parameter).parents
        function = parents[parents[parameter]]
        owner = parents[function]
        if not isinstance(owner, ast.ClassDef) or not isinstance(function, Function):
            return UNKNOWN
        is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
        if is_static or [parameter] != [*function.args.posonlyargs, *function.args.args][:1]:
            return UNKNOWN
        return Instance(owner)

    def _of_alias(self, alias: ast.alias) -> set[Meaning]:
        if isinstance(self.file_of(alias).parents[alias], ast.ImportFrom):
            return self.member(self.source_of(alias), alias.name)
        if alias.asname:
            return {self.source_of(alias)}
        return {self._imported(alias.name.partition(".")[0])}

    def _of_attribute(self, owner: ast.expr, name: str) -> set[Meaning]:
        return {one for meaning in self.meanings(owner) for one in self.member(meaning, name)}

    def member(self, owner: Meaning, name: str) -> set[Meaning]:
        if isinstance(owner, Outside):
            return {Outside(f"{owner.name}.{name}")}
        if isinstance(owner, Own):
            if bindings := self.exported(owner.module, name):
                return self.of_bindings(bindings)
            return {self._imported(f"{owner.module}.{name}".lstrip("."))}
        if isinstance(owner, Instance):
            owner = owner.of
        if isinstance(owner, ast.ClassDef):
            stored = self._of_any(self.file_of(owner).stored.get(name, []))
            return self.of_bindings(self.in_class(owner, name)) | stored or {UNKNOWN}
        return {UNKNOWN}

    def in_class(self, owner: ast.ClassDef, name: str) -> list[Binding]:
        """What the body of a class, or else of a base of the student's, binds to this name."""
        family = [owner]
        for one in family:
            if found := self.file_of(one).bindings[one].get(name):
                return found
            family += [base for base in self.bases(one) if base not in family]
        return []

    def bases(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        return [base for base in self._of_any(owner.bases) if isinstance(base, ast.ClassDef)]

    def _of_call(self, call: ast.Call) -> set[Meaning]:
        found: set[Meaning] = set()
        for function in self.meanings(call.func):
            if isinstance(function, ast.ClassDef):
                found.add(Instance(function))
            elif function in _IMPORTERS and call.args and (name := _text(call.args[0])):
                found.add(self._imported(name))
            elif function == Outside("builtins.super"):
                found |= self._of_super(call)
            elif function in _PLAIN_MAKERS:
                found.add(PLAIN)
            else:
                found.add(UNKNOWN)
        return found

    def _of_super(self, call: ast.Call) -> set[Meaning]:
        for owner in self.file_of(call).ancestors(call):
            if isinstance(owner, ast.ClassDef) and self.bases(owner):
                return set(map(Instance, self.bases(owner)))
        return {PLAIN}


def _text(node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return ""
