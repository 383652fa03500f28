"""Running a class: from a download of submissions to grades and feedback."""
