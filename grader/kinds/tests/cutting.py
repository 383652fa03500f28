"""Take statements out of Python files, with their comments, and leave the rest as it is written."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Mapping, Sequence

from grader.authoring import decode_source, source
from grader.kinds.tests.records import Cut

Position = tuple[int, int]
"""A line, from 1, and a column in bytes, as the module `ast` counts them."""
Edit = tuple[Position, Position, bytes]


def cut_files(files: Mapping[str, bytes], cut: Cut) -> dict[str, bytes]:
    left = {name: data for name, data in files.items() if name not in cut.files}
    for name, positions in cut.parts.items():
        if positions and name in left:
            left[name] = _without(left[name], set(positions))
    return left


def common_cut(cuts: Sequence[tuple[Mapping[str, bytes], Cut]]) -> Cut:
    """Of the files that several test files need, only the parts that none of them needs."""
    parts: dict[str, set[Position]] = {}
    for files, cut in cuts:
        for name in files.keys() - cut.files:
            positions = set(cut.parts.get(name, ()))
            parts[name] = parts.get(name, positions) & positions
    return Cut(parts={name: sorted(positions) for name, positions in parts.items()})


def _without(code: bytes, positions: set[Position]) -> bytes:
    text = re.sub(r"\r\n?", "\n", decode_source(code))
    lines = text.encode().split(b"\n")
    edits = list(_edits(ast.parse(text).body, positions, [*lines, b""], may_be_empty=True))
    lines.append(b"")
    for (first, start), (last, end), new in sorted(edits, reverse=True):
        lines[first - 1 : last] = [lines[first - 1][:start] + new + lines[last - 1][end:]]
    result = b"\n".join(lines).strip(b"\n") + b"\n"
    encoding, _ = tokenize.detect_encoding(io.BytesIO(result).readline)
    return result.decode().encode(encoding)


def _edits(
    body: Sequence[ast.stmt], positions: set[Position], lines: list[bytes], may_be_empty: bool
) -> Iterator[Edit]:
    gone = [node for node in body if _is_gone(node, positions)]
    for node in body:
        start = (_first_line(node), node.col_offset)
        end = (node.end_lineno or 0, node.end_col_offset or 0)
        if node in gone and _shares_a_line(start, end, lines):
            yield start, end, b"pass"
        elif node in gone:
            new = b""
            if node is body[0] and len(gone) == len(body) and not may_be_empty:
                new = lines[start[0] - 1][: node.col_offset] + b"pass\n"
            first, last = _with_comments(start[0], end[0], node.col_offset, lines)
            yield (first, 0), (last + 1, 0), new
        elif isinstance(node, source.Import):
            names = [one for one in node.names if (one.lineno, one.col_offset) not in positions]
            if names != node.names:
                node.names = names
                yield start, end, ast.unparse(node).encode()
        elif isinstance(node, source.Definition):
            yield from _edits(node.body, positions, lines, may_be_empty=False)


def _is_gone(node: ast.stmt, positions: set[Position]) -> bool:
    if isinstance(node, source.Import):
        return all((alias.lineno, alias.col_offset) in positions for alias in node.names)
    return (node.lineno, node.col_offset) in positions


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])


def _shares_a_line(start: Position, end: Position, lines: list[bytes]) -> bool:
    before = lines[start[0] - 1][: start[1]].strip()
    after = lines[end[0] - 1][end[1] :].strip()
    return bool(before) or after.startswith(b";")


def _with_comments(first: int, last: int, indent: int, lines: list[bytes]) -> tuple[int, int]:
    """A statement's lines, with the comments above it and the more deeply indented ones below."""
    while first > 1 and _is_comment_or_empty(lines[first - 2]):
        if _indent(lines[first - 2]) > indent:  # It ends the statement before.
            break
        first -= 1
    for number in range(last + 1, len(lines)):
        line = lines[number - 1]
        if not _is_comment_or_empty(line) or (line.strip() and _indent(line) <= indent):
            break
        if line.strip():
            last = number
    return first, last


def _is_comment_or_empty(line: bytes) -> bool:
    is_end_of_string = line.rstrip().endswith((b'"""', b"'''"))
    return not line.strip() or (line.lstrip().startswith(b"#") and not is_end_of_string)


def _indent(line: bytes) -> int:
    if not line.strip():
        return 0
    return len(line) - len(line.lstrip())
