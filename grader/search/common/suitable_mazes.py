"""Generate mazes that suit a problem class of the course's own, by trying its reference on them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec import field

from grader.authoring import CourseError, Generate, Invalid, Reference, ReferenceFault, failed_in
from grader.search.common import mazes
from grader.search.common.walk_worker import Survey, Surveyed
from grader.worlds.maze import LayoutError, Maze

MAX_STATES = 1000
"""The most states of a generated maze. It keeps a case quick, and its recording small."""
PROBE_STATES = 4000
PROBES = 8
DRAWS = 12
"""How many mazes may be drawn for each one that is wanted."""
UNSOLVABLE = 0.15
"""The largest share of mazes with no solution."""

Amount = int | tuple[int, int] | None
"""A number or a range. `check` limits it, as msgspec crashes on this union with a `Meta` in it."""
MAX_AMOUNT = 30
ITEMS = {"dots": ".", "capsules": "o", "ghosts": "G"}
LIKELY = {".": (2, 1, 3, 4, 0, 5, 6, 7, 8), "o": (1, 2, 0, 3, 4), "G": (1, 0, 2, 3, 4)}
"""How many of each item to try, until the reference accepts a maze."""
MOST = {"G": 2, "o": 2, ".": 4}
"""How many there can be, if the reference takes any number."""


class GenerateMazes(Generate, frozen=True, omit_defaults=True):
    dots: Amount = None
    capsules: Amount = None
    ghosts: Amount = None
    size: Amount = None
    source: str = field(default="", name="from")

    def given(self) -> dict[str, range]:
        """Give the range of each key that the case states."""
        ranges = {}
        for key in (*ITEMS, "size"):
            amount = getattr(self, key)
            if isinstance(amount, int):
                ranges[key] = range(amount, amount + 1)
            elif amount is not None:
                ranges[key] = range(min(amount), max(amount) + 1)
        return ranges

    def check(self) -> None:
        given = self.given()
        for key, numbers in given.items():
            if self.source:
                raise Invalid(f"`{key}` has no effect beside `from`. Remove it.", "generate", key)
            least = int(key == "size")
            if numbers[0] < least or numbers[-1] > MAX_AMOUNT:
                raise Invalid(f"`{key}` must be from {least} to {MAX_AMOUNT}.", "generate", key)
        items = sum(given[key][0] for key in given if key in ITEMS)
        if items >= given.get("size", mazes.SIDES)[-1] ** 2:
            raise Invalid("The mazes have no room for so much. Raise `size`.", "generate")


class Recipe(NamedTuple):
    """The mazes that the generator can make."""

    counts: dict[str, Sequence[int]]
    """By the item's symbol."""
    sides: Sequence[int]

    def draw(self, random: Random) -> str:
        items = "".join(symbol * random.choice(counts) for symbol, counts in self.counts.items())
        return mazes.room_layout(random, self.sides, items)

    def allows(self, maze: Maze) -> bool:
        found = Counter(mazes.items_of(maze).values())
        return (
            all(found[symbol] in counts for symbol, counts in self.counts.items())
            and all(side - 2 in self.sides for side in (maze.width, maze.height))
            and mazes.is_connected(maze, (*maze.cells, *maze.corners))
        )


class Finder:
    """It asks the reference's class about mazes, and remembers why it refused some."""

    def __init__(self, reference: Reference, problem: str, wanted: GenerateMazes) -> None:
        self._reference = reference
        self._problem = problem
        self._wanted = wanted
        self._refusals = Counter[str]()

    def layouts(self, random: Random) -> tuple[list[str], Recipe | None]:
        """Find suitable mazes, smallest first.

        Those from a function of the course have no recipe, and are not shrunk.
        """
        recipe = None
        if self._wanted.source:
            draw = self._from_course()
        else:
            recipe = self._recipe()
            draw = recipe.draw
        self._refusals.clear()
        count = self._wanted.count
        kept: list[str] = []
        tried: set[str] = set()
        unsolvable = 0
        for _ in range(DRAWS * count):
            if len(kept) == count:
                break
            layout = draw(random)
            if layout in tried:
                continue
            tried.add(layout)
            found = self._survey(layout, MAX_STATES)
            if not found.accepted:
                continue
            unsolvable += not found.solvable
            if recipe and not found.solvable and unsolvable > UNSOLVABLE * count:
                self._refusals["No goal can be reached."] += 1
            else:
                kept.append(layout)
        if 2 * len(kept) < min(count, len(tried)):
            raise self._too_few(f"Only {len(kept)} of {len(tried)} generated mazes suit")
        return sorted(kept, key=lambda layout: mazes.complexity(Maze(layout))), recipe

    def _from_course(self) -> Callable[[Random], str]:
        name = self._wanted.source
        function = self._reference.function(name)

        def draw(random: Random) -> str:
            try:
                layout = function(random)
            except (Exception, SystemExit) as error:
                raise failed_in(name, function, error) from None
            if isinstance(layout, list | tuple) and all(isinstance(row, str) for row in layout):
                layout = "\n".join(layout)
            if not isinstance(layout, str | Maze):
                raise CourseError(f"{name} returns {layout!r:.60}. Return a layout, as text.")
            try:
                return str(Maze(str(layout)))
            except LayoutError as error:
                raise CourseError(
                    f"{name} made a bad layout. In row {error.line}: {error}"
                ) from None

        return draw

    def _recipe(self) -> Recipe:
        given = self._wanted.given()
        counts: dict[str, Sequence[int]] = {ITEMS[key]: given[key] for key in given if key in ITEMS}
        if len(counts) < len(ITEMS):
            base = self._first_accepted({**LIKELY, **counts})
            for symbol in [symbol for symbol in MOST if symbol not in counts]:
                counts[symbol] = self._meant(symbol, base)
                if base[symbol] not in counts[symbol]:
                    base[symbol] = counts[symbol][0]
        return Recipe(counts, given.get("size", mazes.SIDES))

    def _probes(self, counts: dict[str, int], number: int) -> Iterator[str]:
        """Make mazes that are the same under every seed, so that no seed changes what is demanded."""
        usual = (3, 4)
        if sum(counts.values()) >= 8:
            usual = (4, 5)
        sides = self._wanted.given().get("size", usual)
        random = Random(0)
        recipe = Recipe({key: [n] for key, n in counts.items()}, sides)
        return (recipe.draw(random) for _ in range(number))

    def _first_accepted(self, choices: dict[str, Sequence[int]]) -> dict[str, int]:
        ranked = product(*(enumerate(counts[:9]) for counts in choices.values()))
        too_large = 0
        for one in sorted(ranked, key=lambda one: sum(rank for rank, _ in one)):
            counts = {symbol: n for symbol, (_, n) in zip(choices, one, strict=True)}
            for layout in self._probes(counts, 3):
                if (found := self._survey(layout, PROBE_STATES)).solvable:
                    return counts
                too_large += found.too_large
                if found.accepted:
                    self._refusals["No goal can be reached."] += 1
            if too_large > 3 * PROBES:  # Its states have no end, and each further try is slow.
                break
        raise self._too_few("No generated maze suits")

    def _meant(self, symbol: str, base: dict[str, int]) -> list[int]:
        """The numbers of an item that the class is meant for.

        A class that ignores all but the first two dots is meant for exactly two. With more, or with
        fewer, another right solution could differ from it.
        """
        most = max(MOST[symbol], base[symbol])
        used = [n for n in range(1, most + 2) if self._uses_all(symbol, {**base, symbol: n})]
        if most + 1 in used:
            return used[:-1] or used
        if used or self._is_solved({**base, symbol: 0}):
            return used[-1:] or [0]
        return [base[symbol]]

    def _is_solved(self, counts: dict[str, int]) -> bool:
        surveys = (self._survey(layout, PROBE_STATES) for layout in self._probes(counts, PROBES))
        return any(found.solvable for found in surveys)

    def _uses_all(self, symbol: str, counts: dict[str, int]) -> bool:
        """Whether in some maze, taking away any one of these items changes the problem."""
        too_large = 0
        for layout in self._probes(counts, PROBES):
            places = (n for n, found in enumerate(layout) if found == symbol)
            without = tuple(f"{layout[:n]} {layout[n + 1 :]}" for n in places)
            found = self._survey(layout, PROBE_STATES, without)
            too_large += found.too_large
            if too_large > PROBES // 2 or (found.solvable and not found.unchanged):
                return True
        return False

    def _survey(self, layout: str, limit: int, others: tuple[str, ...] = ()) -> Surveyed:
        """Ask the reference about a maze.

        An exception is how it refuses one, unless that exception can only be a mistake.
        """
        try:
            found = self._reference.ask(Survey(self._problem, layout, limit, others))
        except ReferenceFault as error:
            fault = error.fault
            at_import = bool(fault.frames) and fault.frames[0].function == "<module>"
            if at_import or not fault.classes or fault.rule in ("NameError", "SyntaxError"):
                raise
            self._refusals[str(error)] += 1
            return Surveyed(accepted=False)
        if found.too_large:
            self._refusals[f"The problem has over {limit:,} states."] += 1
        return found

    def _too_few(self, summary: str) -> CourseError:
        [(reason, _)] = self._refusals.most_common(1)
        return CourseError(
            f"{summary} the reference's {self._problem}. The most common reason: "
            f"{reason.rstrip('.')}. Correct the class, or say under `generate` what its mazes "
            "hold, with `dots`, `capsules`, `ghosts` and `size`, or with `from`."
        )
