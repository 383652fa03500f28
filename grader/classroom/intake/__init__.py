"""From a download to the files that are graded for each student."""
