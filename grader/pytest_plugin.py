"""Run a course's cases as pytest tests. A project turns this on with `grader_course`."""

import os
import sys

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    _put_standard_library_first()  # Other plug-ins are imported next.
    parser.addini("grader_course", "The course file whose cases are run on ./student.")


def pytest_configure(config: pytest.Config) -> None:
    if name := config.getini("grader_course"):
        _put_standard_library_first()  # Before 8.4, pytest adds its `pythonpath` late.
        from grader.classroom.platforms.pytest_cases import Cases

        config.pluginmanager.register(Cases(config.rootpath, name), "grader-cases")


def _put_standard_library_first() -> None:
    """A file such as `random.py` in the project must not hide the standard module."""
    library, extensions = os.path.dirname(os.__file__), ("lib-dynload", "DLLs")
    sys.path.sort(key=lambda path: path != library and os.path.basename(path) not in extensions)
