"""Whether a submission spells out enough inputs or answers to be a table of them."""

import ast
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from grader.files import folder_files
from grader.grading.job import Job
from grader.grading.method.judging import Sources, Tested, reach_of
from grader.grading.method.meanings import Program

WORD = re.compile(r"\w+")


def spells_out(job: Job, functions: Sequence[str], answers: Mapping[str, object]) -> bool:
    """`answers` has the right answer to the text of each input.

    A table must name each input or its answer, except for those that get its default answer.
    """
    try:
        text = _literals_of(job, functions)
    except (RecursionError, MemoryError):
        return True
    written = set(WORD.findall(text))
    for path, data in folder_files(job.folder).items():
        if path.rpartition("/")[2] in text and not job.given.replaces(path):
            written.update(WORD.findall(data.decode(errors="replace")))
    rows = [set(WORD.findall(f"{given} {answer}")) for given, answer in answers.items()]
    shared = set.intersection(*rows)
    named = sum(1 for row in rows if (row - shared or row) & written)
    return named >= len(rows) - max(Counter(answers.values()).values())


def _literals_of(job: Job, functions: Sequence[str]) -> str:
    """Those in the code that the functions use. A docstring may quote the examples."""
    sources = Sources(job.folder, job.given, job.scripts())
    program = Program(sources.read, sources.is_own)
    nodes = set(reach_of(Tested(functions, has_passed=True), program).nodes)
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    for file in {program.file_of(node) for node in nodes}:
        for statement in file.tree.body:
            if _may_fill(statement, names):
                nodes.update(ast.walk(statement))
    nodes -= {node.value for node in nodes if isinstance(node, ast.Expr)}
    return " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))


def _may_fill(statement: ast.stmt, names: set[str]) -> bool:
    """Whether it is like `table[3] = 9` or `table.append(9)`, for one of these names."""
    match statement:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))]):
            return name in names
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
            return name in names
    return False
