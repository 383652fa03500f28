"""The ranking as a table, and as a page that sets each pair's code side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.similarity.engine import RUN, fingerprints
from grader.classroom.similarity.ranking import Pair, Program, Ranking
from grader.classroom.similarity.tokens import Block, blocks_of
from grader.classroom.tables import to_csv
from grader.reports.html.page import page

CONTEXT = 4
MAX_PASSAGES = 40
CAUTION = (
    "A match is a reason to look, and no proof of copying. Students who follow the same lecture or "
    "book write similar code, and every class has a first pair. No grade is changed."
)

Fingerprinted = list[tuple[Block, list[int]]]


class Line(NamedTuple):
    number: int
    text: str
    matches: bool
    after_gap: bool


class Excerpt(NamedTuple):
    file: str
    lines: list[Line]


def similarity_table(pairs: Sequence[Pair]) -> bytes:
    rows = [(n, pair.a.id, pair.b.id, pair.score) for n, pair in enumerate(pairs, 1)]
    return to_csv([("rank", "id_a", "id_b", "score"), *rows], prose=False)


def similarity_page(
    title: str, programs: Sequence[Program], ranking: Ranking, top: int, warnings: Sequence[str]
) -> bytes:
    pairs = ranking.pairs[:top]
    shown = {id(program): program for pair in pairs for program in (pair.a, pair.b)}
    blocks = {
        key: [(block, fingerprints(block.tokens)) for block in blocks_of(program.files)]
        for key, program in shown.items()
    }
    passages = [
        list(_passages(pair, blocks[id(pair.a)], blocks[id(pair.b)], ranking.weights))
        for pair in pairs
    ]
    return page(
        "similarity.html",
        scripted=False,
        assets=[Path(__file__).with_name("similarity.css")],
        title=title,
        caution=CAUTION,
        origins=Counter(program.origin for program in programs),
        ranked=len(ranking.pairs),
        pairs=list(zip(pairs, passages, strict=True)),
        warnings=warnings,
    )


def _passages(
    pair: Pair, left: Fingerprinted, right: Fingerprinted, weights: Mapping[int, int]
) -> Iterator[tuple[Excerpt, Excerpt]]:
    """Each block beside the one that is most like it, the strongest match first."""
    shared = weights.keys() & pair.a.everything & pair.b.everything
    sides = [
        {n: held for n, (_, found) in enumerate(side) if (held := shared.intersection(found))}
        for side in (left, right)
    ]
    matches = sorted(
        (-sum(weights[f] for f in both), m, n)
        for m, mine in sides[0].items()
        for n, theirs in sides[1].items()
        if (both := mine & theirs)
    )
    for m, n in _paired([(m, n) for _, m, n in matches])[:MAX_PASSAGES]:
        both = sides[0][m] & sides[1][n]
        yield _excerpt(pair.a, *left[m], both), _excerpt(pair.b, *right[n], both)


def _paired(matches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """One to one at first, and then each block that is left over, as a function may be split."""
    chosen, lefts, rights = [], set[int](), set[int]()
    for needed in (2, 1):
        for m, n in matches:
            if (m not in lefts) + (n not in rights) >= needed:
                chosen.append((m, n))
                lefts.add(m)
                rights.add(n)
    return chosen


def _excerpt(program: Program, block: Block, found: list[int], both: set[int]) -> Excerpt:
    """The block's first line, and the lines that match with a few around them."""
    text = program.files[block.file].split("\n")
    marked = {n for at, f in enumerate(found) if f in both for n in block.lines[at : at + RUN]}
    near = {n for line in marked for n in range(line - CONTEXT, line + CONTEXT + 1)}
    shown = {block.first_line} | {n for n in near if block.first_line <= n <= block.lines[-1]}
    lines = [
        Line(n + 1, text[n].expandtabs(4), n in marked, n > block.first_line and n - 1 not in shown)
        for n in sorted(shown)
    ]
    return Excerpt(block.file, lines)
