def top(scores, k):
    """Return the k highest scores as a new list, the highest first.

    A score that occurs twice counts twice. If there are fewer than k scores, return them all.
    """
    if k == 0 or not scores:
        return []
    rest = list(scores)
    best = max(rest)
    rest.remove(best)
    return [best, *top(rest, k - 1)]
