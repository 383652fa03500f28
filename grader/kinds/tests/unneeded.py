"""Find the code and the data that the visible tests do not need.

A piece of code stays if code that stays mentions its name. Names are compared as bare words,
whatever file or class they are in, so a doubt keeps a piece. The survey tries out the result.
"""

import ast
import re
import unittest
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.authoring import source
from grader.kinds.tests.cutting import cut_files
from grader.kinds.tests.files import is_inside, parsed, reached_files
from grader.kinds.tests.pytest_worker import Collected
from grader.kinds.tests.records import Cut

SET_UP = re.compile(r"(async)?set_?up_?(class|method)?$", re.IGNORECASE)
CALLED_BY_PYTEST = re.compile(
    r"pytest|__|(async)?(set_?up|tear_?down)_?(class|method|module|function)?$", re.IGNORECASE
)
ASSIGNMENT = (ast.Assign, ast.AnnAssign, ast.AugAssign)


@dataclass(eq=False)
class Piece:
    """A statement, or one name of an import, that can be cut by itself."""

    file: str
    node: ast.stmt | ast.alias
    parent: "Piece | None"
    path: str
    """Such as `ClockTest.test_add`, for a function or a class."""
    defines: set[str]
    mentions: set[str]


def cut_for(
    files: Mapping[str, bytes],
    file: str,
    visible: Sequence[Collected],
    hidden: Sequence[Collected],
    listed: Sequence[str],
    whole: Sequence[str],
) -> Cut:
    """What to take out of the `files`. Those that are `listed` stay, and `whole` ones stay whole."""
    own = {part.removesuffix(".py") for name in files for part in name.split("/")}
    trees = {name: parsed(name, files[name]) for name in files if name.endswith(".py")}
    classes = _test_classes(trees.values())
    pieces = [one for name in trees for one in _pieces(name, trees[name].body, None, own, classes)]
    of_hidden = _reached(_of_tests(hidden, pieces), pieces)
    roots = _of_tests(visible, pieces)
    if not hidden:
        whole = [*whole, file]
    for piece in pieces:
        if is_inside(piece.file, whole) or _acts_by_itself(piece, piece in of_hidden):
            roots.add(piece)
    kept = _reached(roots, pieces)
    gone = [piece for piece in pieces if piece not in kept]
    gone += _texts_about(gone, kept)
    parts: dict[str, list[tuple[int, int]]] = {}
    for piece in gone:
        parts.setdefault(piece.file, []).append((piece.node.lineno, piece.node.col_offset))
    left = cut_files(files, Cut(parts=parts))
    for name in _data_named_only_by(gone, kept, files):
        if not is_inside(name, listed):
            del left[name]
    needed = reached_files(file, listed, [*left], left.__getitem__)
    return Cut(sorted(files.keys() - needed), parts)


def _test_classes(trees: Iterable[ast.Module]) -> set[str]:
    """The classes that have tests, and those that share a line of inheritance with one."""
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = {"TestCase"}
    for node in nodes:
        methods = [one.name for one in node.body if isinstance(one, source.Function)]
        if any(name.startswith("test") for name in methods):
            names.add(node.name)
    for node in [*nodes, *reversed(nodes)]:
        family = {node.name, *(ast.unparse(base).rpartition(".")[2] for base in node.bases)}
        if family & names:
            names |= family - {"object", "ABC"}
    return names


def _pieces(
    file: str, body: Sequence[ast.stmt], parent: Piece | None, own: set[str], classes: set[str]
) -> Iterator[Piece]:
    assigned = {name for node in body if isinstance(node, ASSIGNMENT) for name in _targets(node)}
    for node in body:
        if isinstance(node, source.Import) and _is_from(own, node):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield Piece(file, alias, parent, "", {name} - {"*"}, {alias.name})
            continue
        piece = Piece(file, node, parent, "", _defined(node, assigned), _mentioned(node))
        yield piece
        if not isinstance(node, source.Definition):
            continue
        piece.path = node.name
        if parent:
            piece.path = f"{parent.path}.{node.name}"
        if node.name in classes or (parent and SET_UP.match(node.name)):
            heading = [part for part in ast.iter_child_nodes(node) if part not in node.body]
            piece.mentions = {name for part in heading for name in _mentioned(part)}
            yield from _pieces(file, node.body, piece, own, classes)


def _is_from(own: set[str], node: source.Import) -> bool:
    if isinstance(node, ast.ImportFrom):
        return bool(node.level) or (node.module or "").partition(".")[0] in own
    return all(alias.name.partition(".")[0] in own for alias in node.names)


def _defined(node: ast.stmt, assigned: set[str]) -> set[str]:
    """The names that a statement makes or changes. It is empty if the statement may do more."""
    if isinstance(node, source.Definition):
        return {node.name}
    if isinstance(node, ast.With) and all(isinstance(one, ASSIGNMENT) for one in node.body):
        return {name for one in node.body for name in _targets(one)}
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return _variable_of(node.value.func) & assigned
    return _targets(node) & assigned


def _targets(node: ast.stmt) -> set[str]:
    targets: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        targets = node.targets
    elif isinstance(node, ast.AnnAssign | ast.AugAssign):
        targets = [node.target]
    return {name for target in targets for name in _variable_of(target)}


def _variable_of(node: ast.expr) -> set[str]:
    """`table` for `table`, `table[1].size` and `self.table`."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Tuple | ast.List):
        return {name for element in node.elts for name in _variable_of(element)}
    if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls"):
        return {node.attr}
    if isinstance(node, ast.Attribute | ast.Subscript):
        return _variable_of(node.value)
    return set()


def _mentioned(node: ast.AST) -> set[str]:
    """A parameter may name a fixture, and a string may name anything."""
    words = source.used(node)
    for inner in ast.walk(node):
        if isinstance(inner, ast.Attribute):
            words.add(inner.attr)
        elif isinstance(inner, ast.arg):
            words.add(inner.arg)
        elif isinstance(inner, ast.alias):
            words.add(inner.name)
        elif isinstance(inner, ast.Constant) and isinstance(inner.value, str):
            words.add(inner.value)
    return words


def _of_tests(tests: Sequence[Collected], pieces: Sequence[Piece]) -> set[Piece]:
    """The functions of these tests, and the classes that pytest finds them in."""
    known = {piece.path for piece in pieces}
    paths = set()
    for test in tests:
        paths.update([path for path in test.defined_as if path in known][:1])
        for path in (test.key.partition("[")[0].replace("::", "."), *test.defined_as):
            while path := path.rpartition(".")[0]:
                paths.add(path)
    return {piece for piece in pieces if piece.path in paths}


def _acts_by_itself(piece: Piece, serves_hidden: bool) -> bool:
    """Whether it may have an effect although no code mentions it."""
    node = piece.node
    if isinstance(node, ast.If) and "__main__" in _mentioned(node.test):
        return False
    if not piece.defines or any(map(CALLED_BY_PYTEST.match, piece.defines)):
        return True
    if piece.parent and any(hasattr(unittest.TestCase, name) for name in piece.defines):
        return True
    if isinstance(node, source.Definition):
        decorators = " ".join(map(ast.unparse, node.decorator_list))
        return "autouse" in decorators or ("fixture" in decorators and "name=" in decorators)
    if "patch" in piece.mentions or _changes_an_attribute(node):
        return True
    has_call = any(isinstance(inner, ast.Call) for inner in ast.walk(node))
    return not serves_hidden and (has_call or isinstance(node, ast.alias))


def _changes_an_attribute(node: ast.AST) -> bool:
    """As `sys.stdout = ...` and `os.environ["A"] = ...` do."""
    for target in getattr(node, "targets", ()):
        text = ast.unparse(target).partition("[")[0]
        if "." in text and not text.startswith(("self.", "cls.")):
            return True
    return False


def _reached(roots: set[Piece], pieces: Sequence[Piece]) -> set[Piece]:
    """The roots and all that they mention. A piece counts only once its parent does."""
    found: set[Piece] = set()
    words: set[str] = set()
    while True:
        before = len(found)
        for piece in pieces:
            if piece in found or (piece.parent and piece.parent not in found):
                continue
            if piece in roots or piece.defines & words or SET_UP.match(_name_of_method(piece)):
                found.add(piece)
                words |= piece.mentions
        if len(found) == before:
            return found


def _name_of_method(piece: Piece) -> str:
    return piece.path.partition(".")[2]


def _texts_about(gone: Sequence[Piece], kept: set[Piece]) -> list[Piece]:
    """The docstrings of modules and classes that name a function or a class that is cut."""
    names = {name for piece in gone if piece.path for name in piece.defines}
    texts = [one for one in kept if isinstance(one.node, ast.Expr) and source.is_text(one.node)]
    return [one for one in texts if names & set(re.findall(r"\w+", " ".join(one.mentions)))]


def _data_named_only_by(
    gone: Sequence[Piece], kept: set[Piece], files: Iterable[str]
) -> Iterator[str]:
    """A pattern such as f"data/{name}.txt" in code that stays would bring these along."""

    def words_of(pieces: Iterable[Piece]) -> set[str]:
        return {PurePosixPath(word).name for piece in pieces for word in piece.mentions}

    secret = words_of(gone)
    public = words_of(kept)
    for name in files:
        path = PurePosixPath(name)
        spellings = {path.name, path.stem}
        if path.suffix != ".py" and spellings & secret and not spellings & public:
            yield name
