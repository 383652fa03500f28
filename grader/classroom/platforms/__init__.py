"""Grade inside other systems: CI, Gradescope, Classroom 50 and pytest."""
