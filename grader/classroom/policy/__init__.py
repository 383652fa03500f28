"""The instructor's rules for late work, and the times that they apply to."""
