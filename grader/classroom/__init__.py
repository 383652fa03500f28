"""Running a class: the hand-out, the platforms, batch grading and the gradebook."""
