"""The adapter for a CS188 submission under a course that does not accept one."""

from types import ModuleType

from grader import authoring
from grader.authoring import Missing

POINTER = "This is a CS188 submission. Grade it with --course cs188."


class Submission(authoring.Submission):
    def load(self, module: str) -> ModuleType:
        raise Missing(POINTER)
