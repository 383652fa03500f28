"""Cut code into top-level blocks of tokens that renaming and reformatting do not change."""

import keyword
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.classroom.similarity.noise import without_noise

# `tokenize` stops at a syntax error, and Pygments would take over half of the command's time.
WORD = re.compile(
    r"""(?sx)
    (?P<comment> \#[^\n]* | [rRuU]? (?P<three>"{3}|'{3}) (?:[^\\]|\\.)*? (?:(?P=three)|\\?\Z) )
    | (?P<string> [rRuUbBfF]{0,2} (?P<one>["']) (?:[^\\\n]|\\.)*? (?:(?P=one)|(?=\n)|\\?\Z) )
    | \d[\w.]* | \w+ | [=!<>]= | \S
    """
)
LAYOUT = {")", ",", ":", ";", ".", "\\"}
"""Left out, as are brackets that only group, since they can be added freely."""
BUILTINS = {"abs", "all", "any", "dict", "enumerate", "float", "int", "len", "list", "max", "min"}
BUILTINS |= {"frozenset", "range", "reversed", "set", "sorted", "sum", "tuple", "zip"}


class Word(NamedTuple):
    text: str
    line: int
    starts_block: bool


class Block(NamedTuple):
    """A function, a class or another statement at the left margin."""

    file: str
    name: str
    first_line: int
    tokens: list[str]
    lines: list[int]
    """The line of each token, from 0."""
    names: set[str]
    """Those that it mentions."""


def blocks_of(files: Mapping[str, str]) -> list[Block]:
    blocks = []
    for file, text in files.items():
        groups: list[list[Word]] = []
        for word in _words(without_noise(text)):
            if word.starts_block or not groups:
                groups.append([])
            groups[-1].append(word)
        blocks += [_block(file, words) for words in groups]
    return blocks


def used_by(roots: list[Block], blocks: list[Block]) -> list[Block]:
    """The roots, and every block whose name they mention, directly or through another."""
    by_name: dict[str, list[Block]] = {}
    taken = {block.name for block in roots}
    used = list(roots)
    for block in blocks:
        if block.name not in taken:
            by_name.setdefault(block.name, []).append(block)
    for block in used:
        for name in sorted(block.names & by_name.keys()):
            used += by_name.pop(name)
    return used


def _words(code: str) -> Iterator[Word]:
    line = 0
    end = 0
    for match in WORD.finditer(code):
        start = match.start()
        word = match[0]
        line += code.count("\n", end, start)
        end = start
        if match.lastgroup == "string":
            yield Word('"', line, False)
        elif match.lastgroup != "comment":
            yield Word(word, line, word.isidentifier() and code[start - 1 : start] == "\n")


def _block(file: str, words: list[Word]) -> Block:
    # It is padded, so that each word has two before it and one after it.
    texts = ["", "", *(word.text for word in words), ""]
    names = [text for text in texts if _is_name(text)]
    block = Block(file, next(iter(names), ""), words[0].line, [], [], set(names))
    for n, word in enumerate(words):
        if token := _token(*texts[n : n + 4]):
            block.tokens.append(token)
            block.lines.append(word.line)
    return block


def _token(owner: str, before: str, text: str, after: str) -> str:
    """A name stays only where a student cannot choose it: a built-in, or another's attribute."""
    if _is_name(text):
        is_attribute = before == "." and owner != "self"
        is_builtin = before != "." and text in BUILTINS and after == "("
        if is_attribute or is_builtin:
            return text
        return "name"
    only_groups = text == "(" and not _is_name(before)
    is_arrow = "->" in (before + text, text + after)
    if text in LAYOUT or only_groups or is_arrow:
        return ""
    return text


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)
