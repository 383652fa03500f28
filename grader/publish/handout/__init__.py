"""What students get. The platforms' packages are made of the same parts."""

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""
