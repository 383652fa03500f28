"""The code that shares a process with a submission. It holds no answers and is not trusted."""

is_worker = False
"""Whether this process is a worker, which must not import the rest of the grader."""
