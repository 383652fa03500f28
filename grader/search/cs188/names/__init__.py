"""The names that CS188 submissions import, spelled as they spell them."""
