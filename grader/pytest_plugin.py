"""Run a course's cases as pytest tests. A project turns this on with `grader_course`."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("grader_course", "The course file whose cases are run on ./student.")


def pytest_configure(config: pytest.Config) -> None:
    if name := config.getini("grader_course"):
        from grader.classroom.platforms.pytest_cases import Cases

        config.pluginmanager.register(Cases(config.rootpath, name), "grader-cases")
