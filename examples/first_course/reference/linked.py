"""A linked list. This file is given: do not change it."""


class Link:
    """One item, and the rest of the list. The empty list is None."""

    def __init__(self, first, rest=None):
        self.first = first
        self.rest = rest
