"""Plant small bugs in the solutions, to find the cases that a course lacks."""
