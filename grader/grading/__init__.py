"""From a course and a submission to the result record."""
