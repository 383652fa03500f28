"""Statistics of a list of numbers."""


def median(numbers: list[float]) -> float:
    """The middle number in sorted order, or the mean of the two middle ones.

    Raise ValueError if the list is empty. Do not change the list.
    """
    if not numbers:
        raise ValueError("An empty list has no median.")
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2
