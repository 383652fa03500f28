import compileall
import signal
from pathlib import Path

import browser
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_configure(config):
    # A shell's background job ignores Ctrl+C, and so would the graders that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not hasattr(config, "workerinput"):
        # Under PYTHONDONTWRITEBYTECODE, each of hundreds of processes would compile it again.
        compileall.compile_dir(Path(__file__).parents[1] / "grader", quiet=2)


@pytest.fixture(scope="session")
def chromium():
    """One for all the tests, as it is slow to start."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = browser.launch(playwright) or browser.missing(browser.MISSING)
        yield found
        found.close()
