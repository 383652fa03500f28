"""The checks of `grader verify`. Each yields the faults that it finds, as sentences."""
