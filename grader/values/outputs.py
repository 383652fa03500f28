"""Compare what was printed, or written to a file, with what the solution printed or wrote."""

import re
from itertools import zip_longest

from grader.authoring import CourseError
from grader.values.closeness import Tolerance
from grader.values.comparing import same
from grader.values.differences import Difference
from grader.values.effects import DATABASE, MAX_BYTES, File
from grader.values.showing import explained, in_texts, shown

FLOAT = re.compile(r"((?<![\w.])-?\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)(?!\w|\.\d))")


def text_difference(got: str, expected: str, tolerance: Tolerance, strict: bool = False) -> str:
    """Sentences about the first line that differs, or "" if none does.

    Unless it is `strict`, what a reader cannot see does not count: spaces at the end of a line,
    the kind of line end, and whether the last line has one.
    """
    found = first_wrong_line(got, expected, tolerance, strict)
    if not found:
        return ""
    number, theirs, ours = found
    if theirs is None:
        return f"Line {number:,} is missing. It must be {shown(ours, 80)}."
    if ours is None:
        return f"Line {number:,}, {shown(theirs, 80)}, is one too many."
    return f"Line {number:,} is wrong. {in_texts(theirs, ours)}"


def first_wrong_line(
    got: str, expected: str, tolerance: Tolerance, strict: bool = False
) -> tuple[int, str | None, str | None] | None:
    """Its number from 1, and the line in each text. A text that has ended has None there."""
    if got == expected:
        return None
    pairs = zip_longest(_lines(got, strict), _lines(expected, strict))
    for number, (theirs, ours) in enumerate(pairs, 1):
        if theirs is None or ours is None or not _same_line(theirs, ours, tolerance):
            return number, theirs, ours
    return None


def sorted_lines(text: str) -> str:
    """The text with its lines sorted, for a case in which any order will do."""
    return "".join(sorted(f"{line}\n" for line in text.splitlines()))


def shown_file(file: File | None) -> str:
    """The start of a file, for a counterexample."""
    if not file:
        return "(not written)"
    if file.content is None:
        return "(deleted)"
    return shown(file.content[:400].decode(errors="backslashreplace"))


def fault_in_file(
    path: str, got: File | None, expected: File, tolerance: Tolerance, strict: bool = False
) -> str:
    """What is wrong with a file, as words that can follow a program's name. "" if nothing is."""
    if expected.content is None:
        if got and got.content is None:
            return ""
        return f"must delete the file {path}."
    if not got and expected.is_unchanged:
        return ""
    if not got or got.content is None:
        return f"must write {path}, but it does not."
    where = _in_contents(got.content, expected.content, tolerance, strict)
    if where and got.kept is not None and expected.kept is not None:
        # Either folder may hold a file from its owner's own runs, to which the call has added.
        added = got.content[got.kept :]
        if not _in_contents(added, expected.content[expected.kept :], tolerance, strict):
            return ""
    if where:
        return f"writes the file {path}, but not as it must. {where}"
    return ""


def _in_contents(got: bytes, expected: bytes, tolerance: Tolerance, strict: bool) -> str:
    """As `text_difference`. A file that is not text in UTF-8 is compared byte for byte."""
    if got == expected:
        return ""
    if _is_text(got) and _is_text(expected):
        return text_difference(got.decode(), expected.decode(), tolerance, strict)
    return explained(Difference(got, expected))


def check_comparable(call: object, what: str, content: bytes) -> None:
    """Refuse an output of the solution's that right code could fail on, or wrong code pass."""
    if content.startswith(DATABASE):
        raise CourseError(
            f"On {call}, the reference's {what} is a database, whose bytes differ between right "
            "programs. Let the code return or print the rows, and keep the database in `:memory:`."
        )
    if len(content) > MAX_BYTES:
        raise CourseError(
            f"On {call}, the reference's {what} has more than {MAX_BYTES:,} bytes, which is the "
            "most that can be compared. Use smaller inputs."
        )


def floats_in(text: str) -> list[float]:
    """The floats that a text shows with all their digits."""
    return [float(word) for word in FLOAT.findall(text) if _has_all_digits(word)]


def _is_text(content: bytes) -> bool:
    return b"\0" not in content and content.decode(errors="replace").encode() == content


def _lines(text: str, strict: bool) -> list[str]:
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    if strict:
        return lines
    return [line.rstrip(" \t\r\n") for line in lines]


def _same_line(got: str, expected: str, tolerance: Tolerance) -> bool:
    if got == expected or not (tolerance.relative or tolerance.absolute):
        return got == expected
    theirs = FLOAT.split(got)
    ours = FLOAT.split(expected)
    if theirs[::2] != ours[::2]:
        return False
    return all(_same_float(a, b, tolerance) for a, b in zip(theirs[1::2], ours[1::2], strict=True))


def _same_float(got: str, expected: str, tolerance: Tolerance) -> bool:
    """A format such as `2.50` is part of the answer, so only bare floats may differ by rounding."""
    if _has_all_digits(got) and _has_all_digits(expected):
        return same(float(got), float(expected), tolerance)
    return got == expected


def _has_all_digits(word: str) -> bool:
    return repr(float(word)) == word
