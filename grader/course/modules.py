"""The instructor's Python files beside the course file, such as one that generates inputs."""

import ast
import importlib.util
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from grader.course.document import read_text
from grader.course.errors import CourseError, choose_from
from grader.course.plugins import account_of


def course_function(folder: Path, name: str) -> Callable[..., object]:
    """`name` is FILE.NAME."""
    module, _, function = name.rpartition(".")
    path = folder / f"{module}.py"
    if not path.is_file():
        raise CourseError(f"`{name}` needs the file {path.name}. Put it beside the course file.")
    names = vars(_loaded(path, read_text(path)))
    if not callable(found := names.get(function)):
        own = [key for key, value in names.items() if getattr(value, "__module__", "") == module]
        fix = choose_from(function, own) if own else "Add it."
        raise CourseError(f"{path.name} does not define {function}. {fix}")
    return found  # type: ignore[no-any-return]


def failed_in(name: str, function: Callable[..., object], error: BaseException) -> CourseError:
    """The course's fault, for an error in one of its functions."""
    code = getattr(function, "__code__", None)
    files = [*Path(code.co_filename).parent.glob("*.py")] if code else []
    return CourseError(f"{name} failed. {account_of(error, files)} Correct it, and run again.")


def with_imports(folder: Path, names: Iterable[str]) -> list[Path]:
    """The files that define these functions, and the files beside them that those import."""
    paths = list(dict.fromkeys(folder / f"{name.rpartition('.')[0]}.py" for name in names))
    for path in paths:
        paths += {folder / f"{name}.py" for name in imported_by(path)} - {*paths}
    return sorted(path for path in paths if path.is_file())


def imported_by(path: Path) -> set[str]:
    """The top-level modules that a file imports."""
    names = []
    with suppress(CourseError, SyntaxError, ValueError):  # Grading reports that.
        for node in ast.walk(ast.parse(read_text(path))):
            names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
    return {name.partition(".")[0] for name in names}


@lru_cache(maxsize=16)
def _loaded(path: Path, source: str) -> ModuleType:
    """It leaves none of the course's modules behind, as another course may use the same names."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec
    module, before = importlib.util.module_from_spec(spec), dict(sys.modules)
    sys.path.append(str(path.parent))
    sys.modules.setdefault(path.stem, module)  # A dataclass looks its module up.
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        account = account_of(error, [*path.parent.glob("*.py")])
        raise CourseError(f"{path.name} cannot be loaded. {account}") from None
    finally:
        sys.path.remove(str(path.parent))
        for name in sys.modules.keys() - before.keys():
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == path.parent:
                del sys.modules[name]
    return module
