"""A line for the staff that names students, so that a page can link each of them."""

from collections.abc import Sequence


class Remark(str):
    """It reads as its text, with every id in it, wherever a plain warning will do."""

    before: str
    ids: Sequence[str]
    after: str

    def __new__(cls, before: str, ids: Sequence[str] = (), after: str = ".") -> "Remark":
        remark = super().__new__(cls, before + ", ".join(ids) + after)
        remark.before = before
        remark.ids = ids
        remark.after = after
        return remark
