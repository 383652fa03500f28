class History:
    """A text whose writes can be undone and redone.

    >>> h = History("to")
    >>> h.write("day")
    >>> h.undo()
    True
    >>> h.text
    'to'
    >>> h.redo()
    True
    >>> h.text, len(h)
    ('today', 1)
    """

    def __init__(self, text):
        self._versions = [text]
        self._undone = []

    @property
    def text(self):
        return self._versions[-1]

    def write(self, more):
        self._versions.append(self.text + more)
        self._undone.clear()

    def undo(self):
        return self._move(self._versions, self._undone, len(self))

    def redo(self):
        return self._move(self._undone, self._versions, len(self._undone))

    def _move(self, source, target, available):
        if not available:
            return False
        target.append(source.pop())
        return True

    def __len__(self):
        return len(self._versions) - 1
