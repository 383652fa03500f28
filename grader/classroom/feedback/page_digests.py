"""Drawing is slow, so a page ends with a digest that tells a rerun whether it is current."""

from functools import cache

from grader.classroom.digests import digest
from grader.classroom.store import Store
from grader.course.packaged import PACKAGE
from grader.files import folder_files


def is_current(store: Store, name: str, basis: object) -> bool:
    """`basis` is all that the page is drawn from, as plain values."""
    return store.ends_with(name, _ending(basis))


def write_page(store: Store, name: str, basis: object, page: bytes) -> None:
    store.write(name, page + _ending(basis))


def _ending(basis: object) -> bytes:
    return f"<!-- {digest({'basis': ascii(basis).encode(), 'code': _code()})} -->\n".encode()


@cache
def _code() -> bytes:
    """The digest of the code that draws pages. The rest is in a result's fingerprint."""
    return "".join(
        digest(folder_files(PACKAGE / name)) for name in ("reports", "classroom")
    ).encode()
