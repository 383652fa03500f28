"""Unpack, in the grader, a value that a worker has sent."""

from grader.authoring import junk
from grader.values.packing import unpacked


def received(data: object) -> object:
    """Raises `Fault` for data that no honest worker could send."""
    try:
        return unpacked(data)
    except (ValueError, TypeError):
        raise junk() from None
