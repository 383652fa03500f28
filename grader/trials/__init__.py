"""Try a submission on any input, outside grading."""
