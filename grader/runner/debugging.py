"""Run a submission in this very process, with no limits, so that a debugger can stop in it."""

import importlib
import json
import random
from typing import Any, TypeVar

import msgspec

from grader.runner.faults import Report, explain
from grader.runner.session import Session
from grader.runner.worker import faults
from grader.runner.worker.submission import Submission
from grader.runner.worker.tasks import TASKS

T = TypeVar("T")


class DebugSession(Session):
    """Only for a student's own code: it can reach everything that the grader can."""

    _submission: Submission | None = None

    def warm_up(self) -> None:
        """There is no worker."""

    def ask(self, task: str, evidence: type[T], /, **arguments: object) -> T:
        if self._submission is None:
            self._submission = importlib.import_module(self.adapter).Submission(str(self.folder))
        if self._reload:
            self._submission.reload()
        self._reload = False
        random.seed(0)
        # Through JSON both ways, so that it sees and gives just what a worker would.
        plain: dict[str, Any] = json.loads(msgspec.json.encode(arguments))
        try:
            reply = json.dumps(TASKS[task](self._submission, **plain))
        except (Exception, SystemExit) as error:
            if type(error).__name__ == "BdbQuit":  # `quit` at the debugger's prompt.
                raise KeyboardInterrupt from None
            raise explain(msgspec.convert(faults.raised(self._submission, error), Report)) from None
        return self._checked(reply.encode(), evidence)

    def _checked(self, reply: bytes, evidence: type[T]) -> T:
        try:
            return msgspec.json.decode(reply, type=evidence)
        except msgspec.DecodeError as error:
            raise explain(
                Report("wrong_result", text=f"The result is not valid: {error}")
            ) from None
