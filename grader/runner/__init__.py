"""Runs a submission in a worker process, and turns what happens into evidence or a fault."""
