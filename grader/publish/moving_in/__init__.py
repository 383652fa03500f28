"""Make a course from the tests and solutions that an instructor already has."""
