"""A course's own judges, cut out of files that may also hold the generators of hidden cases."""

import ast
from collections.abc import Iterable
from pathlib import Path

from grader.course import source
from grader.course.errors import CourseError
from grader.course.markers import has_markers, lines_of, marked_ranges
from grader.course.modules import imports_in
from grader.course.solutions import name_of, read_modules
from grader.course.source import Block, Modules, Name


def judge_files(folder: Path, judges: Iterable[str]) -> dict[str, bytes]:
    """The modules of `folder`, with only these functions and what they need, and no comments."""
    roots = [name_of(judge) for judge in judges]
    if not roots:
        return {}
    modules = {name: _without_script(blocks) for name, blocks in read_modules(folder).items()}
    needed = _needed_with_changes(modules, roots)
    files = {}
    for module, blocks in modules.items():
        names = {name for owner, name in needed if owner == module}
        if not names:
            continue
        statements = _statements_for(names, blocks)
        _refuse_marked(folder / f"{module}.py", statements)
        code = source.render(map(source.block_of, statements))
        if "reference" in imports_in(code):
            message = (
                "Students get the function that judges a case, with all that it uses. So that "
                "function cannot use the reference. Judge with rules of its own."
            )
            raise CourseError.at(folder / f"{module}.py", None, message)
        files[f"{module}.py"] = code
    return files


def _refuse_marked(path: Path, statements: list[ast.stmt]) -> None:
    if not has_markers(path):
        return
    lines = lines_of(path.read_bytes())
    marked = marked_ranges(path, lines)
    kept = {name for statement in statements for name in source.bound(statement)}
    texts = set(map(ast.dump, statements))
    for node in ast.parse("\n".join(lines)).body:
        is_marked = any(node.lineno < p.stop and p.start < (node.end_lineno or 0) for p in marked)
        if is_marked and (source.bound(node) & kept or ast.dump(node) in texts):
            message = (
                "A judge uses these lines, which are marked as a solution, and students get the "
                "judge with all that it uses. Judge with rules of its own."
            )
            raise CourseError.at(path, node.lineno, message)


def _without_script(blocks: list[Block]) -> list[Block]:
    """Without the part that runs only when the file is a script."""
    return [
        block
        for block in blocks
        if not (isinstance(block.node, ast.If) and "__name__" in source.used(block.node.test))
    ]


def _needed_with_changes(modules: Modules, roots: list[Name]) -> set[Name]:
    """What the roots need, and what the statements need that fill in those values later."""
    needed = source.needed(modules, roots)
    while True:
        more = set(needed)
        for module, blocks in modules.items():
            names = {name for owner, name in needed if owner == module}
            for node in _changing(names, blocks):
                more.update(source.needs(module, node, set()))
        more = source.needed(modules, more)
        if more == needed:
            return needed
        needed = more


def _statements_for(names: set[str], blocks: list[Block]) -> list[ast.stmt]:
    changing = _changing(names, blocks)
    statements = []
    for block in blocks:
        if block.node in changing:
            statements.append(block.node)
        elif source.bound(block.node):
            statements += [node for node, _ in source.kept([block], names.__contains__)]
    return statements


def _changing(names: set[str], blocks: list[Block]) -> list[ast.stmt]:
    """The statements that change one of these values in place, as `TABLE[1] = 2` does."""
    imported = source.names_in(block for block in blocks if isinstance(block.node, source.Import))
    own = names - imported
    return [node for node, _ in blocks if _changed_by(node) & own]


def _changed_by(node: ast.AST) -> set[str]:
    if isinstance(node, source.Definition):  # Only its decorators run, as in `@judge.register`.
        targets = [getattr(decorator, "func", decorator) for decorator in node.decorator_list]
        return {name for target in targets for name in _owner(target)}
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return _owner(node.value.func)
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return _owner(node)
    return {name for child in ast.iter_child_nodes(node) for name in _changed_by(child)}


def _owner(node: ast.AST) -> set[str]:
    """The name `a` in `a.b` or `a[b].c`. A bare name has no owner."""
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return set()
    if isinstance(node.value, ast.Name):
        return {node.value.id}
    return _owner(node.value)
