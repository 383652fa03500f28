"""The one place where bytes become text. Workers use it, so it imports nothing of the grader."""

import codecs
import importlib.util
from contextlib import suppress
from typing import NamedTuple

# Given every code page, the library reads `Núñez` as `Núńez`: a few names are too little to tell
# them apart. So it chooses among those that the manual promises. Latin-1 takes what 1252 lacks.
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252", "latin_1": "Latin-1"}
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def guessed(self) -> bool:
        """Any bytes pass for a code page, so only Unicode is known for sure."""
        return not self.encoding.startswith("UTF")

    @property
    def warning(self) -> str:
        """What to tell the user about the file, if anything."""
        if not self.guessed:
            return ""
        return (
            f"It is not UTF-8, so its encoding was guessed to be {self.encoding}, and some letters "
            'may be wrong. Save it as UTF-8 (in a spreadsheet, choose Save As and "CSV UTF-8").'
        )


def decode(data: bytes) -> Decoded:
    """The text of a table or a document, without a byte order mark. Any bytes give some text."""
    from charset_normalizer import from_bytes

    # With no sample to judge, names and code are not ranked by how natural they look.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=list(ENCODINGS), preemptive_behaviour=False
    ).best()
    assert match is not None
    return Decoded(str(match), ENCODINGS[match.encoding])


def decode_source(data: bytes) -> str:
    """The text of source code: UTF-8, or the encoding that it names, as in PEP 263.

    What Python would refuse is read too, as Windows editors save it: UTF-16 and Windows-1252.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # UTF-8 comes first, because a file that was converted to it still names its old encoding.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    with suppress(SyntaxError, LookupError, ValueError):
        return importlib.util.decode_source(data)
    # Byte by byte, so that a stray one in a comment does not change the rest of the file.
    return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)
