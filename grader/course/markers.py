"""The comments BEGIN SOLUTION and END SOLUTION, which mark the lines that students do not get."""

import re
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.notebooks import course_code, file_of
from grader.decoding import decode_source

_MARKER = re.compile(r"\s*#[#\s*=-]*(begin|end)[\s_-]*solution[#\s*=:.-]*", re.IGNORECASE)
_EDGES = ("begin", "start", "end", "stop")
_FILLERS = ("of", "the", "my", "your")


def lines_of(code: bytes) -> list[str]:
    return re.split(r"\r\n?|\n", decode_source(code))


def is_marked(code: bytes) -> bool:
    """Whether a file has a marker, or a comment that can only have been meant as one."""
    if not re.search(rb"(?i)s\0?o\0?l", code):  # This spares most files the slower search.
        return False
    return any(_MARKER.fullmatch(line) or _is_slip(line) for line in lines_of(code))


def has_markers(path: Path) -> bool:
    """Whether the file at this path is meant to become starter code."""
    return file_of(path).is_file() and is_marked(course_code(path))


def marked_ranges(path: Path, lines: list[str]) -> list[range]:
    """The numbers of the lines of each marked part, with its markers. A doubt stops the course."""
    ranges = []
    start = 0
    for number, line in enumerate(lines, 1):
        marker = _MARKER.fullmatch(line)
        if not marker:
            if _is_near_miss(line):
                message = (
                    "This comment looks like a marker, but is not one. Write `# BEGIN SOLUTION` "
                    "or `# END SOLUTION` on a line of its own, or reword the comment."
                )
                raise CourseError.at(path, number, message)
        elif marker[1].lower() == "begin":
            if start:
                message = f"The solution that begins on line {start} is still open. Add "
                raise CourseError.at(path, number, message + "`# END SOLUTION` before this line.")
            start = number
        elif start:
            ranges.append(range(start, number + 1))
            start = 0
        else:
            message = "This END SOLUTION closes nothing. Add `# BEGIN SOLUTION` above it."
            raise CourseError.at(path, number, message)
    if start:
        message = "This BEGIN SOLUTION is never closed. Add `# END SOLUTION` below the solution."
        raise CourseError.at(path, start, message)
    return ranges


def refuse_marked(path: Path, code: bytes, why: str) -> None:
    """Stop if a file that students get whole has a marked solution. `why` says why they get it."""
    if is_marked(code):
        message = f"It has lines that are marked as a solution, but {why}"
        raise CourseError.at(path, None, message)


def _is_slip(line: str) -> bool:
    """Whether a comment is a marker, but for a misspelling, the order of its words or a suffix."""
    for comment in line.split("#")[1:]:
        words = _words(comment)
        is_loud = comment.strip()[:9].isupper()
        is_bare = len(comment.split()) <= 2 and words[:1] in (["begin"], ["end"])
        if _names_an_edge(words) and (is_loud or is_bare):
            return True
    return False


def _is_near_miss(line: str) -> bool:
    """In a file with markers, far less is enough to raise a doubt."""
    if line.lstrip().startswith(("'", '"')) and _names_an_edge(_words(line)):
        return True
    for comment in line.split("#")[1:]:
        words = _words(comment)
        is_one_word = len(words) == 1 and comment.isupper()
        if _names_an_edge(words) or (is_one_word and words[0] in (*_EDGES, "solution")):
            return True
    return False


def _words(comment: str) -> list[str]:
    spaced = re.sub(r"^(begin|end)(?=sol)", r"\1 ", comment.lower().strip())
    return [word for word in re.findall(r"[a-z]+", spaced) if word not in _FILLERS]


def _names_an_edge(words: list[str]) -> bool:
    """Whether the first two words are like "begin" or "end", and "solution", in either order."""
    pair = words[:2]
    return any(map(_is_edge, pair)) and any(map(_is_solution, pair))


def _is_edge(word: str) -> bool:
    return word in _EDGES or _is_like(word, "begin", 0.8) or _is_like(word, "end", 0.65)


def _is_solution(word: str) -> bool:
    return word in ("sol", "soln") or _is_like(word, "solution", 0.8)


def _is_like(word: str, other: str, likeness: float) -> bool:
    if word[0] != other[0] or abs(len(word) - len(other)) > 1:
        return False
    from difflib import SequenceMatcher  # Grading is spared this import.

    return SequenceMatcher(None, word, other).ratio() >= likeness
