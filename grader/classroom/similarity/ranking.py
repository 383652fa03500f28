"""Weigh each fingerprint by how rare it is, and score each pair."""

import heapq
import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from grader.classroom.intake.wanted import Wanted
from grader.classroom.similarity.engine import RUN, fingerprints, shared_weights
from grader.classroom.similarity.tokens import Block, blocks_of, used_by

MAX_PAIRS = 10_000
UNUSED_SHARE = 0.1
"""What code counts for if no function of the assignment uses it, as it is given or dead code."""
ALIKE = 0.35
"""The share of a program that another must hold to be of its family."""
NEARLY_ALL = 0.9
"""Code that this share of the programs have does not tell families apart."""
LEAST_EVIDENCE = 40
"""A program with fewer rare fingerprints than this cannot get the full score."""

Origin = Literal["student", "past", "reference"]


class Program(NamedTuple):
    """One submission or solution, with its fingerprints."""

    id: str
    origin: Origin
    files: Mapping[str, str]
    everything: frozenset[int]
    """Its fingerprints, without the starter code's."""
    asked: list[frozenset[int]]
    """Of each of the definitions that the course asks for."""
    used: frozenset[int]
    """Of those, and of all that they use."""
    name: str = ""
    group: tuple[str, ...] = ()
    """The ids of all who worked on it together."""

    @classmethod
    def of(
        cls,
        id: str,
        origin: Origin,
        files: Mapping[str, str],
        wanted: Wanted,
        given: frozenset[int],
    ) -> "Program":
        blocks = blocks_of(files)
        asked = [b for b in blocks if wanted.defined_in(f"def {b.name}".encode())] or blocks
        answers = [fingerprints_of([block]) - given for block in asked]
        used = fingerprints_of(used_by(asked, blocks)) - given
        return cls(id, origin, files, fingerprints_of(blocks) - given, answers, used)


class Pair(NamedTuple):
    a: Program
    b: Program
    score: float
    """From 0 to 100."""


class Ranking(NamedTuple):
    pairs: list[Pair]
    weights: dict[int, int]
    """Of the fingerprints that count."""


def fingerprints_of(blocks: Iterable[Block]) -> frozenset[int]:
    return frozenset(chain.from_iterable(fingerprints(block.tokens) for block in blocks))


def rank(programs: Sequence[Program]) -> Ranking:
    """The students come first in `programs`. Ties keep that order."""
    families = _families(programs)
    weights = _weights(programs, families)
    totals = [sum(weights.get(f, 0) for f in program.everything) for program in programs]
    # Dead code only adds to a program, so the smaller one is the measure. A nearly empty one is not.
    least = max(statistics.median(totals) / 2, LEAST_EVIDENCE * _rarity(1, len(families)))
    holders = _holders(program.everything for program in programs)
    shared = {f for f in weights if holders[f] > 1}
    matches = shared_weights([program.everything & shared for program in programs], weights)

    def scored() -> Iterator[tuple[float, int, int, int]]:
        """Each pair's key, by which the most alike sorts first."""
        for a, b, weight in matches:
            if programs[a].origin != "student" or programs[b].id in programs[a].group:
                continue
            size = max(min(totals[a], totals[b]), least)
            yield -round(100 * weight / size, 1), -weight, a, b

    best = heapq.nsmallest(MAX_PAIRS, scored())
    pairs = [Pair(programs[a], programs[b], -score) for score, _, a, b in best if score]
    return Ranking(pairs, weights)


def _families(programs: Sequence[Program]) -> list[list[Program]]:
    """Programs that are much alike count as one, or else a copy that spread would seem common.

    Only the asked definitions decide that, since no version of the starter code fills those in.
    """
    holders = _holders(program.everything for program in programs)
    universal = {f for f, count in holders.items() if count > NEARLY_ALL * len(programs)}
    answers = [(frozenset[int]().union(*program.asked), program) for program in programs]
    usual_size = statistics.median(len(answer - universal) for answer, _ in answers)
    least = max(0.75 * usual_size, LEAST_EVIDENCE)
    families: list[_Family] = []
    for answer, program in sorted(answers, key=lambda pair: len(pair[0])):
        own = answer - universal
        if family := next((f for f in families if f.admits(answer, own, least)), None):
            family.members.append(program)
        else:
            parts = [part - universal for part in program.asked]
            families.append(_Family(answer, own, [p for p in parts if len(p) > RUN], [program]))
    return [family.members for family in families]


class _Family(NamedTuple):
    """Described by its smallest member, which has the least dead code."""

    answer: frozenset[int]
    own: frozenset[int]
    """The answer without what nearly everyone has."""
    definitions: list[frozenset[int]]
    members: list[Program]

    def admits(self, answer: frozenset[int], own: frozenset[int], least: float) -> bool:
        if len(own) < len(answer) / 2 and len(self.answer & answer) > 0.8 * len(answer):
            return True  # Nearly everyone has this one copy.
        if len(self.own & own) <= ALIKE * max(len(self.own), least):
            return False
        alike = sum(len(part & own) > ALIKE * len(part) for part in self.definitions)
        return alike > len(self.definitions) / 2


def _weights(programs: Sequence[Program], families: list[list[Program]]) -> dict[int, int]:
    """The weight of each fingerprint that counts, by how few families have it."""
    holders = _holders({f for member in family for f in member.everything} for family in families)
    used = {f for program in programs for f in program.used}
    reference = {f for p in programs if p.origin == "reference" for f in p.everything}
    most = max(2, len(families) // 2)
    weights = {}
    for fingerprint, count in holders.items():
        if count > most and fingerprint not in reference:  # Most of a class may have copied that.
            continue
        weight = _rarity(min(count, most), len(families))
        if fingerprint not in used:
            weight = round(weight * UNUSED_SHARE)
        weights[fingerprint] = weight
    return weights


def _rarity(holders: int, families: int) -> int:
    return round(1000 * math.log((families + 1) / holders))


def _holders(programs: Iterable[Iterable[int]]) -> Counter[int]:
    return Counter(chain.from_iterable(programs))
