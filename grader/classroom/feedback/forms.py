"""Feedback in the form of the student's own upload, since Canvas shows it under that name."""

import gzip
import io
import json
import re
import tarfile
from collections.abc import Callable

from grader.publish.zips import zip_of

Form = Callable[[bytes, bytes], bytes]
"""From the text and the page."""
LINES_ON_A_PAGE = 66


def _as_comments(text: bytes, page: bytes) -> bytes:
    return b"".join((b"# " + line).rstrip() + b"\n" for line in text.splitlines())


def _as_zip(text: bytes, page: bytes) -> bytes:
    return zip_of([("feedback.html", page), ("feedback.txt", text)], level=1)


def _as_tar(text: bytes, page: bytes) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in {"feedback.html": page, "feedback.txt": text}.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def _as_tgz(text: bytes, page: bytes) -> bytes:
    return gzip.compress(_as_tar(text, page), mtime=0)


def _as_markdown(text: bytes, page: bytes) -> bytes:
    return b"".join(b"    " + line + b"\n" for line in text.splitlines())


def _as_notebook(text: bytes, page: bytes) -> bytes:
    cell = {"cell_type": "markdown", "metadata": {}, "source": _as_markdown(text, page).decode()}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _as_pdf(text: bytes, page: bytes) -> bytes:
    """In Courier, which every reader has. A letter that it lacks becomes a question mark."""
    lines = text.decode().encode("cp1252", errors="replace").splitlines()
    pages = [lines[n : n + LINES_ON_A_PAGE] for n in range(0, len(lines), LINES_ON_A_PAGE)]
    # Objects are numbered from 1. After these three, each page has one, and its text the next.
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page_lines in pages:
        contents = len(objects) + 2
        font = b"/Resources<</Font<</F 3 0 R>>>>"
        objects.append(b"<</Type/Page/Parent 2 0 R%s/Contents %d 0 R>>" % (font, contents))
        objects.append(_pdf_text(page_lines))
    return _pdf_file(objects)


def _pdf_text(lines: list[bytes]) -> bytes:
    """The object that draws these lines on one page."""
    escaped = [re.sub(rb"[()\\]", rb"\\\g<0>", line) for line in lines]
    shown = b"".join(b"(%s)'\n" % line for line in escaped)
    stream = b"BT /F 8.5 Tf 11 TL 40 800 Td\n%sET" % shown
    return b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream)


def _pdf_file(objects: list[bytes]) -> bytes:
    """The objects, followed by the table of where each one starts."""
    data = bytearray(b"%PDF-1.4\n")
    index = b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(data))
    return bytes(data) + b"xref\n0 %d\n" % size + index + trailer


FORMS: dict[str, Form] = {
    ".zip": _as_zip,
    ".py": _as_comments,
    ".html": lambda text, page: page,
    ".txt": lambda text, page: text,
    ".md": _as_markdown,
    ".ipynb": _as_notebook,
    ".tar.gz": _as_tgz,
    ".tgz": _as_tgz,
    ".tar": _as_tar,
    ".pdf": _as_pdf,
}
"""By suffix, the best first."""
