"""The number of world and search states of a described Pacman world."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from msgspec.structs import replace

from grader.authoring import (
    Check,
    Counterexample,
    Generate,
    Invalid,
    Session,
    Verdict,
    Violation,
    junk,
)
from grader.topics.problems.rules import KEPT, count_combinations, ranges
from grader.topics.problems.worker import CountStates, World

MAX_GHOSTS = 20


class StateSpaceCheck(Check, frozen=True, kw_only=True):
    world: World | None = None
    generate: Generate | None = None

    def functions(self) -> Sequence[str]:
        return [f"problems.{function}" for function in KEPT]

    def prepared(self, layouts: Path) -> Check:
        if bool(self.world) == bool(self.generate):
            raise Invalid("Give the case either a `world` or `generate`, and not both.")
        if self.world and len(self.world.ghosts) > MAX_GHOSTS:
            raise Invalid(f"Keep to {MAX_GHOSTS} ghosts.", "world", "ghosts")
        return self

    def judge(self, session: Session) -> Verdict:
        assert self.world
        counts = session.ask(CountStates([*KEPT], self.world))
        if len(counts) != len(KEPT):
            raise junk()
        world = self.as_data()["world"]
        for (function, parts), count in zip(KEPT.items(), map(int, counts), strict=True):
            if count != (due := count_combinations(ranges(world), parts)):
                message = f"{function} gives {count:,}, but this world has {due:,} such states."
                facts = [(part, str(size)) for part, size in world.items()]
                return Verdict.failed(Violation(function, message), Counterexample(facts=facts))
        return Verdict()

    def generated(self, random: Random) -> Sequence[Check]:
        def world() -> World:
            ghosts = tuple(random.randint(1, 3) for _ in range(random.randint(0, 3)))
            sizes = [random.randint(*span) for span in ((1, 5), (1, 4), (0, 4), (0, 2))]
            return World(sizes[0], sizes[1], ghosts, sizes[2], sizes[3])

        count = self.generate.count if self.generate else 0
        cases = [replace(self, world=world(), generate=None) for _ in range(count)]
        return sorted(cases, key=StateSpaceCheck.complexity)

    def smaller(self) -> Iterator[Check]:
        assert self.world
        ghosts = self.world.ghosts
        changes: list[dict[str, object]] = [
            {"ghosts": ghosts[:n] + ghosts[n + 1 :]} for n in range(len(ghosts))
        ]
        for part, least in (("positions", 1), ("headings", 1), ("dots", 0), ("capsules", 0)):
            changes += [{part: size} for size in range(least, getattr(self.world, part))]
        return (replace(self, world=replace(self.world, **change)) for change in changes)

    def complexity(self) -> tuple[float, ...]:
        world = self.world or World(1)
        return (world.positions + world.headings + sum(world.ghosts) + world.dots + world.capsules,)
