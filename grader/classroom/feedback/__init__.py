"""What students get back, and the pages for the staff."""
