"""The ranking as a table, and as a page that sets each pair's code side by side.

The page holds each line of code once, however many pairs show it. Its script draws a pair when
that is opened.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.similarity.passages import Excerpt, fingerprinted, passages, stretches
from grader.classroom.similarity.ranking import Pair, Program, Ranking
from grader.classroom.tables import to_csv
from grader.reports.html.page import page
from grader.reports.html.staff import NAME_SEARCH
from grader.reports.text import harmless

HERE = Path(__file__).parent
CAUTION = (
    "A match is a reason to look, and no proof of copying. Students who follow the same lecture or "
    "book write similar code, and every class has a first pair. No grade is changed."
)


class Files:
    """The files that the page quotes, each with only the lines that some passage shows."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}
        self._texts: list[list[str]] = []
        self._shown: list[set[int]] = []

    def quote(self, program: Program, excerpt: Excerpt) -> list[object]:
        """An excerpt as the script takes it: a file's number, its lines, and those that match."""
        number = self._numbers.setdefault((program.id, excerpt.file), len(self._numbers))
        if number == len(self._texts):
            self._texts.append(program.files[excerpt.file].split("\n"))
            self._shown.append(set())
        self._shown[number] |= excerpt.shown
        return [number, stretches(excerpt.shown), stretches(excerpt.matching)]

    def as_data(self) -> list[dict[str, object]]:
        files: list[dict[str, object]] = []
        for (_, name), text, shown in zip(self._numbers, self._texts, self._shown, strict=True):
            lines = {n: harmless(text[n].expandtabs(4)) for n in sorted(shown)}
            files.append({"name": harmless(name), "lines": lines})
        return files


def similarity_table(pairs: Sequence[Pair]) -> bytes:
    rows = [(n, pair.a.id, pair.b.id, pair.score) for n, pair in enumerate(pairs, 1)]
    return to_csv([("rank", "id_a", "id_b", "score"), *rows], prose=False)


def similarity_page(
    title: str, programs: Sequence[Program], ranking: Ranking, top: int, warnings: Sequence[str]
) -> bytes:
    pairs = ranking.pairs[:top]
    shown = {id(program): program for pair in pairs for program in (pair.a, pair.b)}
    blocks = {key: fingerprinted(program) for key, program in shown.items()}
    files = Files()
    quoted = []
    for a, b, _ in pairs:
        shared = ranking.weights.keys() & a.everything & b.everything
        weights = {fingerprint: ranking.weights[fingerprint] for fingerprint in shared}
        found = passages(blocks[id(a)], blocks[id(b)], weights)
        quoted.append([[files.quote(a, left), files.quote(b, right)] for left, right in found])
    return page(
        "similarity.html",
        scripted=True,
        assets=[HERE / "similarity.css", NAME_SEARCH, HERE / "similarity.js"],
        title=title,
        caution=CAUTION,
        origins=Counter(program.origin for program in programs),
        ranked=len(ranking.pairs),
        pairs=pairs,
        passages=quoted,
        files=files.as_data(),
        warnings=warnings,
    )
