"""Drawing is slow, so a page ends with a digest that tells a rerun whether it is current."""

from functools import cache

from grader.classroom.digests import digest
from grader.classroom.store import Store
from grader.course.packaged import PACKAGE
from grader.files import folder_files

WRITERS = (
    "feedback/report.py",
    "feedback/staff_pages.py",
    "intake/source_export.py",
    "platforms/source_locations.py",
)


def is_current(store: Store, name: str, basis: object) -> bool:
    """`basis` is all that the page is drawn from, as plain values."""
    return store.ends_with(name, _ending(basis))


def write_page(store: Store, name: str, basis: object, page: bytes) -> None:
    store.write(name, page + _ending(basis))


def _ending(basis: object) -> bytes:
    return f"<!-- {digest({'basis': ascii(basis).encode(), 'code': _code()})} -->\n".encode()


@cache
def _code() -> bytes:
    """Of the code that draws pages. The rest of the grader's is in a result's fingerprint."""
    own = {name: (PACKAGE / "classroom" / name).read_bytes() for name in WRITERS}
    return digest({**folder_files(PACKAGE / "reports"), **own}).encode()
