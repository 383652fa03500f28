"""All use of compare50: it fingerprints runs of tokens, and adds up those that a pair shares.

Its own passes read files from disk and weigh code by one fixed rule, so its index is used directly.
"""

import warnings
from collections.abc import Iterator, Mapping, Sequence, Set
from types import SimpleNamespace

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # Of the way in which it calls attrs.
    from compare50 import Submission, Token
    from compare50.comparators._winnowing import ScoreIndex

RUN = 9
"""The tokens in a fingerprint. That is about one line and a half."""


class _Index(ScoreIndex):  # type: ignore[misc]
    """Holds fingerprints that were made before, and filtered."""

    def fingerprint(self, file: SimpleNamespace, tokens: Set[int]) -> list[tuple[int, int]]:
        return [(fingerprint, file.submission.id) for fingerprint in tokens]


def fingerprints(tokens: Sequence[str]) -> list[int]:
    """One for every run. A sample, as in winnowing, would vary with Python's hash seed."""
    return list(ScoreIndex(RUN, RUN).hashes(Token(0, 0, None, f"{text} ") for text in tokens))


def shared_weights(
    programs: Sequence[Set[int]], weights: Mapping[int, int]
) -> Iterator[tuple[int, int, int]]:
    """Two positions in `programs`, the lower first, and the weight of what both hold.

    Weights are whole numbers, so that no sum depends on the order of its terms.
    """
    index = _Index(RUN, RUN)
    positions = {}
    for n, program in enumerate(programs):
        submission = Submission(str(n), ())
        positions[submission.id] = n
        index.include(SimpleNamespace(submission=submission), program)
    for match in index.compare(index, score=weights.__getitem__):
        a, b = sorted((positions[match.sub_a.id], positions[match.sub_b.id]))
        yield a, b, int(match.score)
