"""The instructor's Python files beside the course file, such as one that generates inputs."""

import ast
import importlib.util
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from grader.course.document import read_text
from grader.course.errors import CourseError, choose_from
from grader.course.packaged import GIVEN_COPIES, own_folder
from grader.course.plugins import account_of
from grader.decoding import decode_source


def course_function(folder: Path, name: str) -> Callable[..., object]:
    """The function that FILE.NAME stands for, in the folder of a course file."""
    module, _, function = name.rpartition(".")
    path = folder / f"{module}.py"
    if not path.is_file() and function[:1].isupper():  # A class may be in a given file.
        places = (other / path.name for other in _folders_of_classes(folder))
        path = next(filter(Path.is_file, places), path)
    if not path.is_file():
        raise CourseError(f"`{name}` needs the file {path.name}. Put it beside the course file.")
    names = vars(_loaded(path, read_text(path), folder))
    found = names.get(function)
    if not callable(found):
        own = [key for key, value in names.items() if getattr(value, "__module__", "") == module]
        fix = "Add it."
        if own:
            fix = choose_from(function, own)
        raise CourseError(f"{path.name} does not define {function}. {fix}")
    return found  # type: ignore[no-any-return]


def _folders_of_classes(folder: Path) -> list[Path]:
    """Where the course's own code finds the files that the course gives, and its solutions.

    In a copy of a course, `student` may hold a submission, which the grader must never import.
    """
    copies = folder / GIVEN_COPIES
    reference = own_folder(folder / "course.yaml", "reference")
    if not reference:
        return [copies]
    if copies.is_dir():
        return [copies, reference]
    return [reference, reference.with_name("student")]


def failed_in(name: str, function: Callable[..., object], error: BaseException) -> CourseError:
    """The course's fault, for an error in one of its functions."""
    files: list[Path] = []
    if code := getattr(function, "__code__", None):
        files += Path(code.co_filename).parent.glob("*.py")
    return CourseError(f"{name} failed. {account_of(error, files)} Correct it, and run again.")


def with_imports(folder: Path, names: Iterable[str]) -> list[Path]:
    """The files that define these functions, and the files beside them that those import."""
    waiting = [name.rpartition(".")[0] for name in names]
    found = set()
    while waiting:
        path = folder / f"{waiting.pop()}.py"
        if path not in found and path.is_file():
            found.add(path)
            waiting += imports_in(path.read_bytes())
    return sorted(found)


def imports_in(code: bytes) -> set[str]:
    """The top-level modules that a file imports."""
    try:
        return imports_of(ast.parse(decode_source(code)))
    except (SyntaxError, ValueError):  # Grading reports that.
        return set()


def imports_of(node: ast.AST) -> set[str]:
    """The top-level modules that a piece of code imports, be it inside a function."""
    names = []
    for inner in ast.walk(node):
        if isinstance(inner, ast.ImportFrom) and inner.module:
            names.append(inner.module)
        elif isinstance(inner, ast.Import | ast.ImportFrom):  # The second is `from . import a`.
            names += [alias.name for alias in inner.names]
    return {name.partition(".")[0] for name in names}


@lru_cache(maxsize=16)
def _loaded(path: Path, source: str, folder: Path) -> ModuleType:
    """It leaves none of the course's modules behind, as another course may use the same names."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec
    module = importlib.util.module_from_spec(spec)
    before = dict(sys.modules)
    folders = [folder, *_folders_of_classes(folder)]
    sys.path.extend(map(str, folders))
    writes_bytecode = not sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    sys.modules.setdefault(path.stem, module)  # A dataclass looks its module up.
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        account = account_of(error, [*path.parent.glob("*.py")])
        if isinstance(error, ModuleNotFoundError):
            account += " If that is a library, install it with: python -m pip install NAME"
        raise CourseError(f"{path.name} cannot be loaded. {account}") from None
    finally:
        sys.dont_write_bytecode = not writes_bytecode
        for added in folders:
            sys.path.remove(str(added))
        new = sys.modules.keys() - before.keys()
        own = {name for name in new if _lies_in(sys.modules[name], folders)}
        for name in new:
            if name.partition(".")[0] in own:
                del sys.modules[name]
    return module


def _lies_in(module: object, folders: list[Path]) -> bool:
    """Whether the file of a module, or the folder of a package, is directly in one of these."""
    spec = getattr(module, "__spec__", None)
    if not spec:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return any(Path(place).parent in folders for place in places)
