"""Tests that import the students' code from a folder: one that only wraps it, or a real package."""

import re
from collections.abc import Sequence

from grader.course import source
from grader.course.errors import Invalid
from grader.course.outline import outline
from grader.kinds.tests.files import parsed
from grader.publish.handout import Files
from grader.publish.moving_in.code import imported_by
from grader.publish.moving_in.reading import inside, top_of

WRAPPERS = ("solution", "solutions", "submission", "student", "src")
"""The folders into which an autograder may copy the files that a student hands in."""


def wrapper_of(files: Files, tests: Sequence[str]) -> str:
    """The folder in `from solution.clock import Clock`, if students hand in a plain clock.py."""
    imported = imported_by(files[test] for test in tests)
    for folder in WRAPPERS:
        if folder not in imported or f"{folder}.py" in files:
            continue
        own = inside(files, folder)
        code = b"\n".join(own[name] for name in own if name.endswith(".py"))
        is_package = re.search(rb"(?m)^\s*(from \.|(from|import) %b\b)" % folder.encode(), code)
        is_dotted = any(re.search(_dotted(folder), files[test]) for test in tests)
        if not is_package and (code or is_dotted):
            return folder
    return ""


def unwrapped(files: Files, folder: str) -> Files:
    """The files, with `clock` wherever their code had `folder.clock`. The folder is `solution`."""
    own = inside(files, folder)
    rest = {name: data for name, data in files.items() if not name.startswith(f"{folder}/")}
    scripts = [name for name in rest if name.endswith(".py")]
    modules = {name[:-3].encode() for name in own if name.endswith(".py") and "/" not in name}
    for name in scripts:
        modules.update(re.findall(_dotted(folder), rest[name]))
    word = folder.encode()
    for name in scripts:
        code = re.sub(rb"\bfrom +%b +import\b(?! *[(*])" % word, b"import", rest[name])
        rest[name] = re.sub(rb"(?<![\w.])%b\.(?=(%b)\b)" % (word, b"|".join(modules)), b"", code)
    return rest | {f"solution/{name}": data for name, data in own.items() if name != "__init__.py"}


def _dotted(folder: str) -> bytes:
    return rb"\b(?:from|import) +%b\.(\w+)" % folder.encode()


def package_stubs(solutions: Files, given: Files) -> Files:
    """A course needs written stubs once it has a package. These have every public definition."""
    scripts = {name: data for name, data in solutions.items() if name.endswith(".py")}
    kept = {top_of(name) for name in given}
    stubs = {}
    for name, data in scripts.items():
        try:
            parsed(name, data)
        except Invalid:  # Trying the tests reports it.
            continue
        blocks = source.parse(data)
        definitions = [node for node, _ in blocks if isinstance(node, source.Definition)]
        asked = [("stub", node.name) for node in definitions if source.is_public(node.name)]
        if asked:
            blocks = outline({"stub": blocks}, asked, kept, {})["stub"]
        else:  # Such as an __init__.py that gathers the names.
            blocks = [block for block in blocks if isinstance(block.node, source.Import)]
        stubs[name] = source.render(blocks)
    return stubs
