"""The one place where bytes become text. Workers use it, so it imports nothing of the grader."""

import importlib.util
from contextlib import suppress
from typing import NamedTuple

# A few names are too little to tell code pages apart. Latin-1 takes the bytes that 1252 lacks.
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252", "latin_1": "Latin-1"}
_STRAY = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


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
    """The text, without a byte order mark. Binary data gives text too, often with NUL in it."""
    from charset_normalizer import from_bytes

    # With no sample to judge, names and code are not ranked by how natural they look.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=list(ENCODINGS), preemptive_behaviour=False
    ).best()
    assert match is not None
    return Decoded(str(match), ENCODINGS[match.encoding])


def decode_source(data: bytes) -> str:
    """Python code. A stray byte in a comment must not change how the rest of the file is read."""
    # Code in UTF-16 always holds NUL. Other code is spared the import of the library.
    if b"\0" in data and not (decoded := decode(data)).guessed:
        return decoded.text
    text = data.decode("utf-8-sig", "surrogateescape")
    if (repaired := text.translate(_STRAY)) != text:
        with suppress(SyntaxError, LookupError, ValueError):
            return importlib.util.decode_source(data)  # It may name its encoding, as in PEP 263.
    return repaired
