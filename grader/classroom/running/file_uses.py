"""What a course's own Python shows of the files that it may read, without running it."""

import ast
import os
import re
from collections.abc import Iterable
from contextlib import suppress

LISTING = {"glob", "rglob", "iglob", "iterdir", "listdir", "scandir", "walk"}
JOINING = {"Path", "joinpath", "with_name", "with_stem", "import_module"}


class FileUses:
    """It grows with each source that is added."""

    def __init__(self, names: set[str]) -> None:
        self.names = names
        """The modules that the code imports, and each part of a path that its strings hold."""
        self.finds_files = False
        """Whether it lists a folder or builds a name, and so may read what no string names."""
        self.climbs = False
        """Whether it may look in the folder above its own."""
        self._strings: set[str] = set()

    def add(self, sources: Iterable[bytes]) -> None:
        for source in sources:
            with suppress(SyntaxError, ValueError, RecursionError):  # Grading reports that.
                self._add(ast.parse(source))

    def absolute_files(self) -> list[str]:
        """The readable files that a string names by their whole path."""
        paths = filter(os.path.isabs, sorted(self._strings))
        return [path for path in paths if os.path.isfile(path) and os.access(path, os.R_OK)]

    def _add(self, tree: ast.AST) -> None:
        nodes = list(ast.walk(tree))
        words = [_word(node) for node in nodes]
        has_paths = bool({"__file__", "Path"} & set(words))
        if "parents" in words or words.count("parent") + words.count("dirname") > 1:
            self.climbs |= "__file__" in words
        for node in nodes:
            if isinstance(node, ast.Import):
                self.names |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                self.names.add((node.module or "").partition(".")[0])
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._strings.add(node.value)
                self.names |= set(re.findall(r"[^/\\\0]{1,200}", node.value))
            elif isinstance(node, ast.Call):
                self.finds_files |= _finds_a_file(node)
            elif has_paths and isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
                self.finds_files |= not isinstance(node.right, ast.Constant)
            elif has_paths and isinstance(node, ast.JoinedStr | ast.BinOp):
                self.finds_files |= _has_a_slash(node)
        self.climbs |= ".." in self.names and has_paths


def _word(node: ast.AST) -> str:
    """The name of a variable or an attribute."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute):
        return node.attr
    return ""


def _finds_a_file(call: ast.Call) -> bool:
    name = _word(call.func)
    if name in LISTING:
        return True
    if _is_path_join(call):
        return not all(isinstance(part, ast.Constant) for part in call.args[1:])
    if name == "open":
        return not all(map(_is_spelled_out, call.args[:1]))
    if name in JOINING:
        return not all(map(_is_spelled_out, call.args))
    return False


def _is_path_join(call: ast.Call) -> bool:
    if isinstance(call.func, ast.Attribute):
        return call.func.attr == "join" and _word(call.func.value) == "path"
    return _word(call.func) == "join"


def _is_spelled_out(path: ast.expr) -> bool:
    """Whether it is a string, or is joined from parts that are looked at on their own."""
    if isinstance(path, ast.BinOp):
        return isinstance(path.op, ast.Div)
    if isinstance(path, ast.Call):
        return _is_path_join(path) or _word(path.func) in JOINING
    return isinstance(path, ast.Constant) or _word(path) == "__file__"


def _has_a_slash(text: ast.JoinedStr | ast.BinOp) -> bool:
    """Whether it builds a string as one does a path: f"{HERE}/level{n}"."""
    parts = ast.iter_child_nodes(text)
    return any(isinstance(part, ast.Constant) and "/" in str(part.value) for part in parts)
