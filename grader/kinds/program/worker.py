"""Run a script of a submission, and report all that the run does.

A recording finds an answer by the request's name and fields, so those must stay as they are.
"""

import random
import sys
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from grader.authoring import OverBudget, Request, Submission, allow_recursion
from grader.kinds.program import afresh_worker as afresh
from grader.kinds.program.console_worker import Console, Event, Runaway
from grader.values import effects


class Outcome(Struct, omit_defaults=True):
    """What one run did."""

    events: list[Event] = []
    status: int = 0
    files: effects.Files = {}
    runaway: Runaway = ""
    draws: bool = False
    """Whether it used the module `random`."""
    on_purpose: bool = False
    """Whether it ended in an exception that has a `raise` of its own."""


class RunProgram(Request, frozen=True):
    """Run a script. An exception is a fault, as in any request."""

    module: str
    typed: str
    arguments: list[str]
    files: dict[str, str]

    def answer(self, submission: Submission) -> Outcome:
        console = Console(self.typed.encode(), submission)
        argv = [f"{self.module}.py", *self.arguments]
        allow_recursion(effects.RECURSION)
        chance = random.getstate()
        with (
            afresh.given_files(self.files),
            effects.watching_files() as files,
            afresh.as_main(submission, argv) as variables,
            console.installed(),
        ):
            tracer = sys.gettrace()
            profiler = sys.getprofile()
            outcome = Outcome()
            try:
                outcome = self.run(
                    lambda: _run_script(submission, self.module, variables), submission
                )
            except (OverBudget, Exception):
                if not console.runaway:
                    raise
            finally:
                if console.runaway:  # The console has used both to stop the program.
                    sys.setprofile(profiler)
                    sys.settrace(tracer)
                console.stop_limiting()
                afresh.flush_open_files()
                outcome.events = console.finish()
        outcome.files = files
        outcome.draws = random.getstate() != chance
        outcome.runaway = console.runaway
        return outcome

    def run(self, script: Callable[[], int], submission: Submission) -> Outcome:
        return Outcome(status=script())


class RepeatRaisingRun(RunProgram, frozen=True):
    """Repeat a run that raised an exception, to learn what else it did."""

    def run(self, script: Callable[[], int], submission: Submission) -> Outcome:
        try:
            return super().run(script, submission)
        except MemoryError:
            raise
        except Exception as error:
            return Outcome(status=1, on_purpose=effects.is_raised_on_purpose(error, submission))


class TryRun(RunProgram, frozen=True):
    """Run the solution on an input that it was not written for, so it may raise or never end."""

    def run(self, script: Callable[[], int], submission: Submission) -> Outcome:
        with effects.limited_steps(), suppress(Exception, OverBudget):
            return super().run(script, submission)
        return Outcome(status=1)


def _run_script(submission: Submission, module: str, variables: dict[str, object]) -> int:
    """Returns its exit status."""
    with afresh.ending_as_python_does(submission):
        try:
            submission.run_script(module, variables)
        except SystemExit as ending:
            return _status_of(ending.code)
    return 0


def _status_of(code: object) -> int:
    if isinstance(code, int):
        return code % 256
    print(code, file=sys.stderr)
    return 1
