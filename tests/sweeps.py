"""Of a wide table, `pytest` tries a few rows of each kind. benchmarks/sweeps.py tries the rest."""

import pytest


def swept(*values, id=None):
    """A row of parameters that is left to the sweeps."""
    return pytest.param(*values, id=id, marks=pytest.mark.sweep)


def few(names, *kept):
    """All the names as parameters. Those that are not `kept` are left to the sweeps."""
    assert set(kept) <= set(names)
    return [name if name in kept else swept(name) for name in names]
