"""Feedback in the form of the student's own upload, since Canvas shows it under that name."""

import gzip
import io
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


def _as_pdf(text: bytes, page: bytes) -> bytes:
    """In Courier, which every reader has. A letter that it lacks becomes a question mark."""
    lines = text.decode().encode("cp1252", errors="replace").splitlines()
    sheets = [lines[n : n + LINES_ON_A_PAGE] for n in range(0, len(lines), LINES_ON_A_PAGE)]
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(sheets)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(sheets)}/MediaBox[0 0 595 842]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for sheet in sheets:
        shown = b"".join(b"(%s)'\n" % re.sub(rb"[()\\]", rb"\\\g<0>", line) for line in sheet)
        stream = b"BT /F 8.5 Tf 11 TL 40 800 Td\n%sET" % shown
        resources = b"/Resources<</Font<</F 3 0 R>>>>"
        objects.append(
            b"<</Type/Page/Parent 2 0 R%s/Contents %d 0 R>>" % (resources, len(objects) + 2)
        )
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream))
    data, index = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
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
    ".tar.gz": _as_tgz,
    ".tgz": _as_tgz,
    ".tar": _as_tar,
    ".pdf": _as_pdf,
}
"""By suffix, the best first."""
