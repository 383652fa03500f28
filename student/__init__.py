"""Your solutions. Files here import each other relatively: `from .search import ...`."""
