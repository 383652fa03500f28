"""What an instructor makes of a course: its stubs, its hand-out and its packages."""
