import compileall
import gc
import os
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
    os.environ.setdefault("GRADER_CACHE", "")  # No test may depend on an earlier one.
    # A shell's background job ignores Ctrl+C, and so would the graders that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not hasattr(config, "workerinput"):
        # Under PYTHONDONTWRITEBYTECODE, each of hundreds of processes would compile it again.
        compileall.compile_dir(Path(__file__).parents[1] / "grader", quiet=2)


@pytest.fixture(autouse=True)
def small_heap():
    """The collector need not walk again through the modules and courses of the earlier tests."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def chromium():
    """One tab for all the tests, as a browser and each new window are slow to start."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        found = browser.launch(playwright) or browser.missing(browser.MISSING)
        yield found.new_page()
        found.close()


@pytest.fixture
def tab(chromium):
    """A message, an error, a dialog or a request for anything but a file fails the test."""
    complaints, chromium.requested = [], []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(error.stack),
        "dialog": lambda dialog: (complaints.append(dialog.message), dialog.dismiss()),
        "request": lambda request: chromium.requested.append(request.url),
    }
    for event, listener in listeners.items():
        chromium.on(event, listener)
    chromium.set_viewport_size({"width": 1280, "height": 800})
    chromium.emulate_media(color_scheme="light")
    yield chromium
    for event, listener in listeners.items():
        chromium.remove_listener(event, listener)
    assert complaints == []
    assert [url for url in chromium.requested if not url.startswith("file:")] == []
