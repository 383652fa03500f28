"""Rank pairs of submissions by the code that they share. It needs the extra `similarity`."""
