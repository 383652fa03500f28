"""Start and end the workers of one session, and see that they are confined."""

import os
from collections.abc import Sequence
from contextlib import closing

from grader.record import held_in_all
from grader.runner.captured_output import CapturedOutput
from grader.runner.clock import Clock
from grader.runner.connection import Connection, Template
from grader.runner.disk import require_room
from grader.runner.session import Setup, Unconfined


class Workers:
    """At most one worker runs at a time. Each prints to `captured`, and updates `protections`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.protections: dict[str, bool] = {}
        self.captured = CapturedOutput.of(setup)
        self.current: Connection | None = None
        self._template: Template | None = None

    def warm_up(self) -> None:
        if hasattr(os, "fork"):
            self._open_template()

    def preload(self, modules: Sequence[str]) -> None:
        """Give up the template, so that the next one imports these modules too."""
        self.setup = self.setup._replace(preloaded=(*self.setup.preloaded, *modules))
        self._close_template()

    def ready(self, clock: Clock) -> Connection:
        """The current worker. If there is none, a new one starts, which is held to `clock`."""
        if self.current:
            return self.current
        template = self._open_template()
        was_used = template.used
        self.current = Connection(template)
        held = self.current.greet(clock)
        if held is None:
            self._close_template()
            if was_used:  # The last worker may have spoiled it. A new template has met none.
                return self.ready(clock)
            require_room()
            raise OSError(f"The worker did not start. {self.captured.prints()}")
        self._check_protections(held)
        return self.current

    def end(self) -> int | None:
        """End the current worker, if there is one, and return its exit status."""
        worker = self.current
        self.current = None
        if worker:
            return worker.close()
        return None

    def close(self) -> None:
        with self.captured.file:
            self._close_template()

    def _open_template(self) -> Template:
        if not self._template or self._template.closed:
            self._template = Template(self.setup, self.captured.file.fileno())
            self.captured.paths.append(self._template.scratch)
        return self._template

    def _close_template(self) -> None:
        try:
            self.end()
        finally:
            if self._template:
                self._template.close()

    def _check_protections(self, held: dict[str, bool]) -> None:
        self.protections.update(held_in_all([self.protections, held]))
        missing = [name for name, holds in held.items() if not holds]
        if missing and self.setup.require_confinement:
            self.end()
            raise Unconfined(
                f"This system does not offer: {', '.join(missing)}. Nothing was run. Grade on "
                "Linux 5.13 or later with libseccomp, or leave out --require-confinement."
            )


def require_confinement(setup: Setup) -> None:
    """Raise `Unconfined` unless this system can confine a worker. No submission is run."""
    seconds = setup.limits["seconds"]
    with closing(Workers(setup._replace(require_confinement=True))) as workers:
        workers.ready(Clock(seconds, seconds))
