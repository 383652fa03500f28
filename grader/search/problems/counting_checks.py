"""The number of world and search states of a described Pacman world."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Literal

from msgspec.structs import replace

from grader.authoring import (
    Check,
    Counterexample,
    Diagnosis,
    Generate,
    Invalid,
    Session,
    Verdict,
    Violation,
    junk,
)
from grader.search.problems.diagnoses import ROUNDED, miscount
from grader.search.problems.rules import KEPT, count_states
from grader.search.problems.worker import CountStates, World

MAX_GHOSTS = 20


class StateSpaceCheck(Check, frozen=True, kw_only=True):
    function: (
        Literal["count_world_states", "count_pathing_states", "count_eating_states"] | None
    ) = None
    """By default, all three."""
    world: World | None = None
    generate: Generate | None = None

    @property
    def tested(self) -> list[str]:
        if self.function:
            return [self.function]
        return [*KEPT]

    def functions(self) -> Sequence[str]:
        return [f"problems.{function}" for function in self.tested]

    def prepared(self, layouts: Path) -> Check:
        if bool(self.world) == bool(self.generate):
            raise Invalid("Give the case either a `world` or `generate`, and not both.")
        if self.world and len(self.world.ghosts) > MAX_GHOSTS:
            raise Invalid(f"Keep to {MAX_GHOSTS} ghosts.", "world", "ghosts")
        return self

    def request(self) -> CountStates:
        assert self.world
        return CountStates(self.tested, self.world)

    def judge(self, session: Session) -> Verdict:
        assert self.world
        for function, count in zip(self.tested, _counts(session, self.request()), strict=True):
            if count != (due := count_states(self.world, KEPT[function])):
                message = f"{function} gives {count:,}, but this world has {due:,} such states."
                facts = [(part, str(size)) for part, size in self.as_data()["world"].items()]
                verdict = Verdict.failed(Violation(function, message), Counterexample(facts=facts))
                verdict.evidence = (count, due)
                return verdict
        return Verdict()

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        if verdict.status != "failed" or (function := verdict.rule or "") not in KEPT:
            return None
        if isinstance(verdict.evidence, tuple):
            count, due = verdict.evidence
            if due > 2**53 and abs(count - due) * 10**14 < due and count % 2 == 0:
                return ROUNDED
        return miscount(lambda w: _counts(session, CountStates([function], w))[0], KEPT[function])

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        count = self.generate.count
        if self.function:
            large = count // 4
        else:
            large = 0
        worlds = [_small_world(random) for _ in range(count - large)]
        worlds += [_large_world(random) for _ in range(large)]
        cases = [replace(self, world=world, generate=None) for world in worlds]
        return sorted(cases, key=StateSpaceCheck.complexity)

    def smaller(self) -> Iterator[Check]:
        assert self.world
        ghosts = self.world.ghosts
        changes: list[dict[str, object]] = [
            {"ghosts": ghosts[:n] + ghosts[n + 1 :]} for n in range(len(ghosts))
        ]
        for n, cells in enumerate(ghosts):
            changes += [{"ghosts": (*ghosts[:n], c, *ghosts[n + 1 :])} for c in _below(cells, 1)]
        for part, least in (("positions", 1), ("headings", 1), ("dots", 0), ("capsules", 0)):
            changes += [{part: size} for size in _below(getattr(self.world, part), least)]
        return (replace(self, world=replace(self.world, **change)) for change in changes)

    def complexity(self) -> tuple[float, ...]:
        world = self.world or World(1)
        return (world.positions + world.headings + sum(world.ghosts) + world.dots + world.capsules,)


def _counts(session: Session, request: CountStates) -> list[int]:
    counts = session.ask(request)
    if len(counts) != len(request.functions):
        raise junk()
    return [*map(int, counts)]


def _small_world(random: Random) -> World:
    ghosts = tuple(random.randint(1, 3) for _ in range(random.randint(0, 3)))
    sizes = [random.randint(*span) for span in ((1, 5), (1, 4), (0, 4), (0, 2))]
    return World(sizes[0], sizes[1], ghosts, sizes[2], sizes[3])


def _large_world(random: Random) -> World:
    """Make a world whose counts have more digits than a float or a 64-bit integer holds."""
    ghosts = tuple(random.randint(2, 99_999) for _ in range(random.randint(0, 8)))
    sizes = [random.randint(*span) for span in ((100, 999_999), (1, 8), (5, 200), (3, 70))]
    return World(sizes[0], sizes[1], ghosts, sizes[2], sizes[3])


def _below(size: int, least: int) -> list[int]:
    return sorted(n for n in {*range(least, 6), size // 2, size - 1} if least <= n < size)
