"""Final scores, marks by hand, the sheets for upload and the history of grades."""
