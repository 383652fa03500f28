"""Model answers. They are graded like any other submission."""
