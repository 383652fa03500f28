"""The code that shares a process with a submission. It holds no answers and is not trusted."""

STACK_WANTED = ".stack-wanted"
"""On Windows, a file of this name in the working folder stands for the signal that asks for it."""
is_worker = False
"""Whether this process is a worker, which must not import the rest of the grader."""
