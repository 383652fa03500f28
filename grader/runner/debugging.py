"""Run a submission in this very process, with no limits, so that a debugger can stop in it."""

import importlib
import random

import msgspec

from grader.runner.faults import Report, explain
from grader.runner.session import Session
from grader.runner.worker import faults
from grader.runner.worker.request import RequestFor, encode
from grader.runner.worker.submission import Submission


class DebugSession(Session):
    """Only for a student's own code: it can reach everything that the grader can."""

    _submission: Submission | None = None

    def warm_up(self) -> None:
        """There is no worker."""

    def _exchange(self, request: RequestFor[object], evidence: object) -> object:
        if self._submission is None:
            self._submission = importlib.import_module(self.adapter).Submission(str(self.folder))
            self._submission.names = self.names
        if self._reload:
            self._submission.reload()
        self._reload = False
        random.seed(0)
        # Through JSON both ways, so that it sees and gives just what a worker would.
        copy = msgspec.json.decode(msgspec.json.encode(request), type=type(request))
        try:
            reply = encode(copy.answer(self._submission))
        except (Exception, SystemExit) as error:
            if type(error).__name__ == "BdbQuit":  # `quit` at the debugger's prompt.
                raise KeyboardInterrupt from None
            raise explain(msgspec.convert(faults.raised(self._submission, error), Report)) from None
        try:
            return msgspec.json.decode(reply, type=evidence)
        except msgspec.DecodeError as error:
            raise explain(
                Report("wrong_result", text=f"The result is not valid: {error}")
            ) from None
