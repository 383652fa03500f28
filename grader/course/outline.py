"""Make stubs from solutions: the signatures and docstrings, and only what those need."""

import ast
import copy
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.course import source
from grader.course.modules import imports_of
from grader.course.source import Block, Definition, Function, Modules, Name

Sentences = Mapping[str, Sequence[str]]
"""What the stub of each function must tell students, by FILE.NAME."""
INDENT = "    "
WIDTH = 88


def outline(
    solutions: Modules, asked: Collection[Name], given: Collection[str], sentences: Sentences
) -> dict[str, list[Block]]:
    """The stubs of the `asked` functions and classes, by module.

    `given` names the modules that students get whole, whose imports are kept.
    """
    bare = {}
    for module in solutions:
        names = {name for owner, name in asked if owner == module}
        blocks = _Outliner(module, solutions, names).blocks()
        bare[module] = [_with_sentences(block, module, sentences) for block in blocks]
    roots = set(asked)
    roots.update(_exceptions(solutions, asked))
    for module in {module for module, _ in asked} & bare.keys():
        roots.update((module, name) for name in _imported_from(given, bare[module]))
        roots.update((module, name) for name in _constants_in_docstrings(bare[module], asked))
    stubs = source.extract(bare, roots)
    for module, name in asked:
        if not name and module in stubs:
            stubs[module] = _as_script(stubs[module], sentences.get(module, ()))
    return stubs


def _as_script(blocks: list[Block], sentences: Sequence[str]) -> list[Block]:
    """The stub of a file that is run as a program. Its docstring states what is judged."""
    head = source.docstring(blocks)
    about = ast.get_docstring(ast.Module([block.node for block in head], []))
    paragraphs = "\n\n".join(filter(None, [about, textwrap.fill(" ".join(sentences), WIDTH)]))
    script = blocks[len(head) :]
    if paragraphs:
        script.insert(0, source.docstring_block(paragraphs + "\n"))
    if "main" not in source.names_in(blocks):
        script += source.parse(b"def main():\n    raise NotImplementedError\n")
    return script + source.parse(b'if __name__ == "__main__":\n    main()\n')


def is_unwritten(node: ast.stmt) -> bool:
    """Whether a function or class is a stub that gives the student no code but an `__init__`."""
    if not isinstance(node, Definition):
        return False
    body = [statement for statement in node.body if not source.is_text(statement)]
    if isinstance(node, ast.ClassDef):
        members = [member for member in body if getattr(member, "name", "") != "__init__"]
        return bool(members) and all(map(is_unwritten, members))
    raises = len(body) == 1 and isinstance(body[0], ast.Raise)
    return raises and "NotImplementedError" in source.used(body[0])


def constants(blocks: list[Block]) -> dict[str, list[object]]:
    """A module's public constants, each with the numbers and texts that it is made of.

    A constant is made of literals alone, as `RATE = 0.2` and `VOWELS = set("aeiou")` are.
    """
    nodes = [inner for node, _ in blocks for inner in ast.walk(node)]
    changed = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed |= source.used(node.value)
    found = {}
    for node, _ in blocks:
        if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
            continue
        if source.used(node.value) - {"dict", "frozenset", "list", "range", "set", "tuple"}:
            continue
        parts = [part.value for part in ast.walk(node.value) if isinstance(part, ast.Constant)]
        literals: list[object] = [part for part in parts if type(part) in (int, float, str, bytes)]
        for name in source.bound(node) - changed:
            if literals and not name.startswith("_"):
                found[name] = literals
    return found


def _constants_in_docstrings(blocks: list[Block], asked: Collection[Name]) -> set[str]:
    """The constants that the text for students refers to by name."""
    names = {name for _, name in asked}
    nodes = [node for node, _ in blocks if source.is_text(node) or source.bound(node) & names]
    texts = [
        ast.unparse(inner)
        for node in nodes
        for inner in ast.walk(node)
        if isinstance(inner, ast.stmt) and source.is_text(inner)
    ]
    text = " ".join(texts).replace("\\n", " ")
    # A name in small letters may be there as an ordinary word, unless it stands in backticks.
    mentioned = {*re.findall(r"\b[A-Z][A-Z\d_]+\b", text), *re.findall(r"`(\w+)`", text)}
    return mentioned & constants(blocks).keys()


def _imported_from(modules: Collection[str], blocks: list[Block]) -> set[str]:
    imports = [block for block in blocks if isinstance(block.node, source.Import)]
    return source.names_in(block for block in imports if imports_of(block.node) & set(modules))


def with_sentences(docstring: str | None, sentences: Sequence[str], indentation: str) -> str:
    """The text of a docstring with these sentences as its last paragraph."""
    added = textwrap.fill(" ".join(sentences), WIDTH - len(indentation))
    paragraphs = "\n\n".join(filter(None, [docstring, added]))
    return textwrap.indent(paragraphs, indentation).lstrip() + "\n" + indentation


def _with_sentences(block: Block, module: str, sentences: Sentences) -> Block:
    """The block, with what the course says of its function at the end of the docstring."""
    node = block.node
    if not isinstance(node, Definition) or not sentences.get(f"{module}.{node.name}"):
        return block
    text = with_sentences(ast.get_docstring(node), sentences[f"{module}.{node.name}"], INDENT)
    node.body[: len(_about(node))] = [ast.Expr(ast.Constant(text))]
    return source.block_of(node)


def _exceptions(solutions: Modules, asked: Collection[Name]) -> Iterator[Name]:
    """The public classes that the solutions raise, as a student must raise them too."""
    reached = source.needed(solutions, asked)
    for module, blocks in solutions.items():
        for node, _ in blocks:
            if not any((module, name) in reached for name in source.bound(node)):
                continue
            for name in _raised_in(node):
                if not name.startswith("_") and _is_own_class(solutions, (module, name)):
                    yield module, name
                    yield module, name.partition(".")[0]


def _raised_in(node: ast.stmt) -> Iterator[str]:
    for inner in ast.walk(node):
        if not isinstance(inner, ast.Raise) or not inner.exc:
            continue
        if isinstance(inner.exc, ast.Call):
            yield ast.unparse(inner.exc.func)
        else:
            yield ast.unparse(inner.exc)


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
        self.original = solutions[module]
        self.asked = asked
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
        head = source.docstring(self.original)
        done: set[str] = set()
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
        if name in _constants_in_docstrings(self.original, [("", one) for one in self.asked]):
            return node
        if name in constants(self.original):  # Its value may be the answer.
            return ast.parse(f"{name} = ...").body[0]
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
            if isinstance(member, Function) and source.is_public(member.name)
        ]
        members[:0] = source.fields_of(node)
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
        if source.used(node) & self.own:
            return ast.Constant(...)
        return self.generic_visit(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        if source.used(node) & self.own:
            return ast.Constant(...)
        return node


def _imports_from(node: ast.stmt, modules: Collection[str]) -> bool:
    if isinstance(node, ast.ImportFrom):
        return bool(node.level) or node.module in modules
    return isinstance(node, ast.Import) and any(alias.name in modules for alias in node.names)


def _about(node: Definition) -> list[ast.stmt]:
    return [first for first in node.body[:1] if source.is_text(first)]


def _docstring_of(block: Block) -> str:
    """Without the comments around it."""
    return ast.unparse(ast.Module([block.node], [])) + "\n"
