"""What can be told from the text of test files and of an autograder's scripts."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.course import source
from grader.decoding import decode_source
from grader.publish.handout import Files

TEST_NAME = re.compile(r"(test.*|.*_tests?)\.py", re.IGNORECASE)
NOT_NEEDED = re.compile(r"(gradescope[-_]utils|pytest|subprocess32|pip)(?![\w-])", re.IGNORECASE)
"""The grader brings the first two, and Python 3 needs neither of the others."""


class Runner(NamedTuple):
    """What an autograder's own runner says."""

    folder: str = ""
    pattern: str = "*"
    visibility: str = ""


def text_of(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def nodes_of(code: bytes) -> list[ast.AST]:
    """Every node of a file. One that is not Python has none, and fails later if it is needed."""
    try:
        return list(ast.walk(ast.parse(decode_source(code))))
    except (SyntaxError, ValueError, RecursionError):
        return []


def is_test_file(name: str, code: bytes) -> bool:
    """Helpers and runners have such names too, so it must also look as if it has a test."""
    if not TEST_NAME.fullmatch(name.rpartition("/")[2]):
        return False
    return bool(re.search(rb"\bdef test|\bclass +\w*Test\w* *\(|\bTestCase *\)", code))


def imported_by(codes: Iterable[bytes]) -> set[str]:
    """The top-level modules that they import, other than Python's own."""
    modules = []
    for node in (node for code in codes for node in nodes_of(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            modules += _strings(node.args[:1])
    return {name.partition(".")[0] for name in modules} - sys.stdlib_module_names - {""}


def scripts_named_by(codes: Iterable[bytes]) -> set[str]:
    """The modules whose files they name in a string."""
    text = " ".join(_strings(node for code in codes for node in nodes_of(code)))
    return set(re.findall(r"\b([^\W\d]\w*)\.py\b", text))


def defined_by(code: bytes) -> set[str]:
    """A module's public functions and classes."""
    modules = [node for node in nodes_of(code) if isinstance(node, ast.Module)]
    names = {n.name for one in modules for n in one.body if isinstance(n, source.Definition)}
    return set(filter(source.is_public, names)) - {"main"}


def submitted_modules(files: Files) -> set[str]:
    """The modules that an autograder takes from a submission by name."""
    script = re.sub(r"(?m)(^|\s)#.*", "", text_of(files.get("run_autograder", b"")))
    names = re.findall(r"(?m)^\s*(?:cp|mv|ln)\b.*?submission\S*/([^\W\d]\w*)\.py\b", script)
    for name, code in files.items():
        if name.endswith(".py"):
            for call in _calls(code, "check_submitted_files"):
                names += re.findall(r"'(\w+)\.py'", ast.unparse(call))
    return set(names)


def runner_of(files: Files) -> Runner:
    runner = Runner()
    scripts = [code for name, code in files.items() if name.endswith(".py") and "/" not in name]
    for code in scripts:
        for call in _calls(code, "JSONTestRunner"):
            runner = runner._replace(visibility=_argument(call, 5, "visibility"))
            for search in _calls(code, "discover"):
                folder = _argument(search, 0, "start_dir").removeprefix("/autograder/source")
                pattern = _argument(search, 1, "pattern") or "test*.py"
                runner = runner._replace(folder=folder.strip("./"), pattern=pattern)
    return runner


def libraries_of(files: Files) -> list[str]:
    """What requirements.txt lists, and what setup.sh installs with pip."""
    lines = text_of(files.get("requirements.txt", b"")).splitlines()
    script = text_of(files.get("setup.sh", b"")).replace("\\\n", " ")
    for words in re.findall(r"(?m)^[^#\n]*?\bpip[\d.]* +install\b([^#;&|\n]*)", script):
        lines += [word.strip("\"'") for word in words.split() if not word.endswith(".txt")]
    names = [line.partition("#")[0].strip() for line in lines]
    plain = [name for name in names if re.match(r"[A-Za-z]", name) and "/" not in name]
    return [name for name in dict.fromkeys(plain) if not NOT_NEEDED.match(name)]


def _calls(code: bytes, function: str) -> Iterator[ast.Call]:
    if function.encode() not in code:
        return
    for node in nodes_of(code):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(function):
            yield node


def _argument(call: ast.Call, position: int, name: str) -> str:
    values = [*call.args[position : position + 1]]
    values += [keyword.value for keyword in call.keywords if keyword.arg == name]
    return "".join(_strings(values))


def _strings(nodes: Iterable[ast.AST]) -> list[str]:
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]
