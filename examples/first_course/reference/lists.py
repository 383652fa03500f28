from linked import Link


def reverse(link):
    """Return a new linked list with the same items, last first."""
    result = None
    while link is not None:
        result = Link(link.first, result)
        link = link.rest
    return result
