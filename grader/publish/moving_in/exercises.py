"""Sort a folder's files into exercises, and those of each into tests, solutions and helpers."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.kinds.tests.files import reached_files
from grader.publish.handout import Files
from grader.publish.moving_in import code
from grader.publish.moving_in.packages import unwrapped, wrapper_of
from grader.publish.moving_in.reading import inside, top_of

TEST_FOLDER = re.compile(r"(\w+_)?tests?", re.IGNORECASE)
SOLUTION_FOLDERS = ("solution", "solutions", "reference", "Solution", "Solutions", "src")
SOLUTION_NAME = r"(solution|example|exemplar|reference|sol)"
HELPER_NAME = re.compile(
    r"conftest|test\w*|(\w+_)?(helpers?|utils?|fixtures|data)|common|config|constants|support"
)
OF_GRADESCOPE = ("run_autograder", "setup.sh", "requirements.txt", "run_tests.py")
OF_THE_GRADER = ("gradescope_utils", "pytest")


class Exercise(NamedTuple):
    """Test files that share their helpers and their solutions."""

    folder: str
    is_autograder: bool
    tests: list[str]
    beside: Files
    """The test files, and all that they may need."""
    modules: set[str]
    """What students write."""
    solutions: Files
    given: Files
    """The helpers and data that the solutions use."""
    libraries: list[str]
    visibility: str
    text: str
    wrapper: str
    """The folder that was taken out of the tests' imports, if any."""

    @property
    def unsolved(self) -> list[str]:
        return sorted(self.modules - _modules_among(self.solutions))


def exercises_in(files: Files) -> Iterator[Exercise]:
    tests: dict[str, list[str]] = {}
    for name, data in files.items():
        if code.is_test_file(name, data) and not name.startswith(".") and "/." not in name:
            folder = _folder_of(name, files)
            tests.setdefault(folder, []).append(name.removeprefix(f"{folder}/"))
    for folder, names in tests.items():
        others = [other for other in tests if other != folder and _is_within(other, folder)]
        own = {n: data for n, data in files.items() if not any(_is_within(n, o) for o in others)}
        yield _exercise(folder, inside(own, folder), names)


def _is_within(name: str, folder: str) -> bool:
    return not folder or name.startswith(f"{folder}/")


def _folder_of(test: str, files: Files) -> str:
    """The folder of the exercise that a test file belongs to."""
    parts = test.split("/")[:-1]
    for depth in reversed(range(len(parts) + 1)):
        if "/".join([*parts[:depth], "run_autograder"]) in files:
            return "/".join(parts[:depth])
    for depth, part in enumerate(parts):
        if TEST_FOLDER.fullmatch(part):
            return "/".join(parts[:depth])
    return "/".join(parts)


def _exercise(folder: str, files: Files, tests: list[str]) -> Exercise:
    runner = code.runner_of(files)
    run = [n for n in tests if _is_within(n, runner.folder) and fnmatch(_base(n), runner.pattern)]
    tests = run or tests
    if wrapper := wrapper_of(files, tests):
        files = unwrapped(files, wrapper)
    visible = {name: data for name, data in files.items() if not name.startswith(".")}
    # A copy of the library may lie there too, and the grader has its own.
    visible = {name: data for name, data in visible.items() if top_of(name) not in OF_THE_GRADER}
    modules, solutions = _solutions(files, visible, tests)
    apart = modules | _modules_among(solutions)
    apart |= set(SOLUTION_FOLDERS) - code.imported_by(_code_of_tests(visible, tests))
    rest = {
        name: data
        for name, data in visible.items()
        if top_of(name) not in apart and name not in (*OF_GRADESCOPE, "__init__.py")
    }
    beside: Files = {}
    for test in tests:
        rest[test] = files[test]
        beside |= _needed(test, rest)
    given, private = _used_by_solutions(solutions, modules, rest, tests, files)
    pages = [files.get(f".docs/instructions{part}.md", b"") for part in ("", ".append")]
    return Exercise(
        folder=folder,
        is_autograder="run_autograder" in files,
        tests=tests,
        beside=beside,
        modules=modules,
        solutions=solutions | private,
        given=given,
        libraries=code.libraries_of(files),
        visibility=runner.visibility,
        text="\n".join(map(code.text_of, pages)).strip(),
        wrapper=wrapper,
    )


def _used_by_solutions(
    solutions: Files, modules: set[str], rest: Files, tests: list[str], files: Files
) -> tuple[Files, Files]:
    """The files that students are given, and those that may be parts of a solution."""
    of_tests = code.imported_by(_code_of_tests(files, tests))
    used = {name: data for name, data in solutions.items() if top_of(name) in of_tests}
    for name in solutions:
        if top_of(name) in modules:
            used |= _needed(name, rest | solutions)
    lie_together = "run_autograder" not in files and solutions.items() <= files.items()
    given: Files = {}
    private: Files = {}
    for name, data in used.items():
        if top_of(name) in modules or not _is_public(name, tests):
            continue
        is_in_doubt = name in solutions or (
            lie_together and not HELPER_NAME.fullmatch(top_of(name))
        )
        if name.endswith(".py") and is_in_doubt and top_of(name) not in of_tests:
            private[name] = data
        else:
            given[name] = data
    return given, private


def _needed(name: str, files: Files) -> Files:
    return reached_files(name, (), [*files], files.__getitem__)


def _is_public(name: str, tests: list[str]) -> bool:
    """Whether students may be given a file that seems to be used by a solution."""
    if name in tests or _base(name) == "conftest.py":
        return False
    return not TEST_FOLDER.fullmatch(name.partition("/")[0])


def _solutions(files: Files, visible: Files, tests: list[str]) -> tuple[set[str], Files]:
    """The modules that students write, and the solutions that there are. The surest sign decides."""
    if listed := _listed_by_exercism(files):
        return _modules_among(listed), listed
    codes = _code_of_tests(visible, tests)
    imported = code.imported_by(codes) - set(OF_THE_GRADER)
    mentioned = imported | code.scripts_named_by(codes)
    submitted = code.submitted_modules(visible)
    for folder in SOLUTION_FOLDERS:
        found = inside(visible, folder)
        if modules := _modules_among(found) & (mentioned | submitted):
            helpers = set()
            if folder == "src":  # It holds whatever the project has.
                helpers = set(filter(HELPER_NAME.fullmatch, modules))
            return submitted or modules - helpers or modules, found
    present = _modules_among(visible) - {top_of(test) for test in tests}
    present -= {name for name in present if _is_for_testing(visible.get(f"{name}.py", b""))}
    anywhere = {part.removesuffix(".py") for name in visible for part in name.split("/")}
    absent = {name for name in imported - anywhere if not _is_library(name, visible)}
    likely = {name for name in present & mentioned if not HELPER_NAME.fullmatch(name)}
    modules = submitted or likely or absent or present & imported
    if "run_autograder" in visible and not submitted:  # What it has is then the staff's.
        modules = absent or modules
    solutions: Files = {}
    for module in modules:
        solutions |= _solution_of(module, files, len(modules) == 1, imported)
    return modules, solutions


def _listed_by_exercism(files: Files) -> Files:
    try:
        lists = json.loads(files[".meta/config.json"])["files"]
        solved = lists.get("example") or lists["exemplar"]
        pairs = zip(lists["solution"], solved, strict=True)
        return {_base(stub): files[solution] for stub, solution in pairs}
    except (KeyError, ValueError, TypeError, AttributeError):
        return {}


def _code_of_tests(files: Files, tests: list[str]) -> list[bytes]:
    """The test files and what is surely their helpers, but nothing that may be a solution."""
    sure = {
        name: data
        for name, data in files.items()
        if name in tests or not _is_public(name, tests) or _is_for_testing(data)
    }
    found = {name: data for test in tests for name, data in _needed(test, sure).items()}
    return [data for name, data in found.items() if name.endswith(".py")]


def _is_for_testing(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^(import|from) +(unittest|pytest|gradescope_utils)\b", data))


def _is_library(module: str, files: Files) -> bool:
    listed = [re.split(r"[^\w-]", line)[0] for line in code.libraries_of(files)]
    if module.lower() in (name.lower().replace("-", "_") for name in listed):
        return True
    spec = module.isidentifier() and find_spec(module)
    return bool(spec and "-packages" in (spec.origin or ""))


def _solution_of(module: str, files: Files, is_alone: bool, imported: set[str]) -> Files:
    """A file such as clock_solution.py beats clock.py, which is then the stub."""
    pattern = f"{module}_{SOLUTION_NAME}|{SOLUTION_NAME}_{module}"
    if is_alone:
        pattern += rf"|(\.meta/)?{SOLUTION_NAME}"
    for name, data in files.items():
        if re.fullmatch(rf"({pattern})\.py", name) and top_of(name) not in imported:
            return {f"{module}.py": data}
    return {name: data for name, data in files.items() if top_of(name) == module}


def _modules_among(files: Files) -> set[str]:
    return {top_of(name) for name in files if name.endswith(".py")}


def _base(name: str) -> str:
    return PurePosixPath(name).name
