"""Run the course's generator, and find simpler inputs that it could also have made.

An input is never cut down directly, since that could break a promise such as "the list is sorted".
The generator's random draws are cut down, and the generator is run on those.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import Generic, TypeVar

from grader.authoring import CourseError, WrongResult, failed_in

T = TypeVar("T")
Draws = tuple[float, ...]
MAX_DRAWS = 1_000_000
MAX_REPLAYED = 300_000
"""How many draws the search for simpler inputs may replay for one failing input."""
MAX_KEPT_DRAWS = 30
FEW_DRAWS = 12
FEW_CHOICES = 4


class TooManyDraws(BaseException):
    """It is no Exception, so that a generator's `except Exception` lets it through."""


class Recorder(Random):
    """Notes its draws. They come from `source`, or else they repeat `script` as far as they can."""

    def __init__(self, source: Random | None, *, script: Draws = ()) -> None:
        """`script` goes by name, as in Python 3.10 every Random refuses a second argument."""
        super().__init__(0)
        self.draws: list[float] = []
        self._source = source
        self._script = script
        self._limit = MAX_DRAWS
        if not source:
            self._limit = 2 * len(script) + 100

    def _draw(self, fresh: Callable[[Random], float], low: float, high: float) -> float:
        if len(self.draws) >= self._limit:
            raise TooManyDraws
        if self._source:
            value = fresh(self._source)
        elif len(self.draws) < len(self._script):
            value = min(max(self._script[len(self.draws)], low), high)
        else:
            value = min(max(0, low), high)
        self.draws.append(value)
        return value

    def random(self) -> float:
        return float(self._draw(Random.random, 0.0, math.nextafter(1, 0)))

    def uniform(self, a: float, b: float) -> float:
        return float(self._draw(lambda source: source.uniform(a, b), min(a, b), max(a, b)))

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(2**k)

    def _randbelow(self, n: int) -> int:
        """`choice`, `sample` and `shuffle` draw through this."""
        return int(self._draw(lambda source: source.randrange(n), 0, n - 1))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """The number itself is noted, and not its place in the range, so that it shrinks to 0."""
        if stop is None or step != 1 or start >= stop:
            return super().randrange(start, stop, step)
        return int(self._draw(lambda source: source.randrange(start, stop), start, stop - 1))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)


@dataclass(frozen=True)
class Generator(Generic[T]):
    """A function of the course that takes a `random.Random`, and returns one input."""

    name: str
    function: Callable[..., object]
    read: Callable[[object], T]
    """Checks what the function returned. It raises `WrongResult`, with a clause that says why."""

    def draw(self, source: Random) -> tuple[T, "Origin[T]"]:
        """A new input. Raises `CourseError` if the function is at fault."""
        recorder = Recorder(source)
        seed = source.getrandbits(32)
        try:
            made = self.run(recorder, seed)
        except WrongResult as error:
            raise CourseError(f"{self.name} made no valid input, as {error}.") from None
        except TooManyDraws:
            raise CourseError(f"{self.name} does not end: it drew {MAX_DRAWS:,} numbers.") from None
        except (Exception, SystemExit) as error:
            raise failed_in(self.name, self.function, error) from None
        return made, Origin(self, seed, tuple(recorder.draws))

    def run(self, recorder: Recorder, seed: int) -> T:
        random.seed(seed)  # For a generator that also uses the module's own functions.
        return self.read(self.function(recorder))


def _replay(generator: Generator[T], seed: int, script: Draws) -> tuple[T, Draws] | None:
    """The input that these draws give, and the draws that it really took."""
    recorder = Recorder(None, script=script)
    try:
        return generator.run(recorder, seed), tuple(recorder.draws)
    except (Exception, TooManyDraws):  # The generator cannot make anything of these draws.
        return None


# In a class, many students fail on the same small input, and so the same scripts are replayed.
_kept_replay = lru_cache(maxsize=2_000)(_replay)


@dataclass
class _Budget:
    """The draws that may still be replayed. All the candidates of one failing input share it."""

    left: int = MAX_REPLAYED


@dataclass(frozen=True)
class Origin(Generic[T]):
    """How one input was generated."""

    generator: Generator[T]
    seed: int
    draws: Draws
    budget: _Budget | None = None

    def simpler(self) -> Iterator[tuple[T, "Origin[T]"]]:
        """The inputs to try in its place, the boldest cuts first."""
        budget = self.budget or _Budget()
        for script in self._scripts(budget):
            if budget.left < 0:
                return
            if replayed := self._replay(script, budget):
                made, draws = replayed
                yield made, replace(self, draws=draws, budget=budget)

    def _replay(self, script: Draws, budget: _Budget) -> tuple[T, Draws] | None:
        budget.left -= len(script) + 1
        if len(script) <= MAX_KEPT_DRAWS:
            return _kept_replay(self.generator, self.seed, script)
        return _replay(self.generator, self.seed, script)

    def _scripts(self, budget: _Budget) -> Iterator[Draws]:
        """First fewer items, then other draws left out, then simpler numbers."""
        draws = self.draws
        for n, value in enumerate(draws):
            if isinstance(value, int) and value > 0 and budget.left > 0:
                replayed = self._replay(_with(draws, n, value - 1), budget)
                if replayed and len(replayed[1]) < len(draws):
                    yield from _fewer_items(draws, n, len(draws) - len(replayed[1]))
        for size in halves(len(draws)):
            yield from (draws[:n] + draws[n + size :] for n in range(0, len(draws), size))
        for value in dict.fromkeys(draws):
            if draws.count(value) > 1:  # Equal numbers may have to stay equal.
                for other in _simpler_numbers(value):
                    yield tuple(other if one == value else one for one in draws)
        for n, value in enumerate(draws):
            yield from (_with(draws, n, other) for other in _simpler_numbers(value))
        if len(draws) <= FEW_DRAWS:
            yield from _rearranged(draws)


def _rearranged(draws: Draws) -> Iterator[Draws]:
    """More draws that may give a simpler input: other choices, other orders, and pairs of zeros.

    Without them, one mistake would end on f([0, 1]) for one student and f([1, 0]) for another.
    """
    for n, value in enumerate(draws):
        if isinstance(value, int) and 0 <= value < FEW_CHOICES:
            yield from (_with(draws, n, other) for other in range(value + 1, FEW_CHOICES))
    for m, n in combinations(range(len(draws)), 2):
        if draws[m] != draws[n] and type(draws[m]) is type(draws[n]):
            yield _with(_with(draws, m, draws[n]), n, draws[m])
        elif draws[m] == draws[n] != 0:  # In [2, 2], the length is a 2 as well, and must stay.
            yield _with(_with(draws, m, 0), n, 0)


def _fewer_items(draws: Draws, n: int, each: int) -> Iterator[Draws]:
    """Draw `n` is a number of items, and each item takes `each` of the later draws."""
    for items in halves(int(draws[n])):
        lowered = _with(draws, n, draws[n] - items)
        size = items * each
        step = size
        if items == 1:
            step = 1
        starts = range(n + 1, len(draws) - size + 1, step)
        yield from (lowered[:start] + lowered[start + size :] for start in starts)
        yield lowered


def _with(draws: Draws, n: int, value: float) -> Draws:
    return (*draws[:n], value, *draws[n + 1 :])


def halves(number: int) -> list[int]:
    """The number, its half, the half of that, and so on down to 1."""
    return [number >> n for n in range(number.bit_length())]


def _simpler_numbers(value: float) -> Sequence[float]:
    nearer: list[float]
    if isinstance(value, int):
        sign = (value > 0) - (value < 0)
        nearer = [0, 1, abs(value), *(value - sign * step for step in halves(abs(value)))]
    else:
        nearer = [0.0, 1.0, 0.5, float(int(value / 2)), *(round(value, n) for n in (0, 1, 2))]
    return [other for other in dict.fromkeys(nearer) if other != value]
