"""The adapter for a CS188 submission under a course that does not accept one."""

from types import ModuleType

from grader.runner.worker import submission

POINTER = "This is a CS188 submission. Grade it with --course cs188."


class Submission(submission.Submission):
    def load(self, module: str) -> ModuleType:
        raise submission.Missing(POINTER)
