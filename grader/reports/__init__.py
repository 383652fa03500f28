"""Reports. Each reads only the result record."""
