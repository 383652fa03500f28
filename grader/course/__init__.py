"""Course and case files, read into frozen, validated records."""
