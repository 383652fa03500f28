"""The search assignment's grader. Workers load this file, so it imports nothing."""

from grader import _moved

_moved.install()
