def is_rainy(millimetres):
    """A day counts as rainy from 1 mm of rain."""
    return millimetres >= 1


def longest_streak(rainfall):
    """Return the greatest number of rainy days in a row. `rainfall` has each day's millimetres."""
    longest = 0
    current = 0
    for millimetres in rainfall:
        # Update `current` and `longest` for this day.
        # BEGIN SOLUTION
        if is_rainy(millimetres):
            current += 1
        else:
            current = 0
        longest = max(longest, current)
        # END SOLUTION
    return longest
