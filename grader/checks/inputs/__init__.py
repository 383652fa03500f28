"""Generate inputs from a seed, and propose smaller ones."""
