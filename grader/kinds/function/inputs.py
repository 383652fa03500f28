"""Run the course's generator, and find simpler arguments that it could also have made.

Arguments are never cut down directly, since that could break a promise such as "the list is
sorted". The generator's random draws are cut down, and the generator is run on those.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from random import Random

from grader.authoring import WrongResult, describe
from grader.kinds.function.literals import Arguments
from grader.kinds.function.worker import packed, unpacked

Draws = tuple[float, ...]
MAX_DRAWS = 1_000_000
MAX_REPLAYED = 300_000
"""How many draws the search for simpler arguments may replay for one failing input."""


class TooManyDraws(BaseException):
    """It is no Exception, so that a generator's `except Exception` lets it through."""


class Recorder(Random):
    """Notes its draws. They come from `source`, or else they repeat `script` as far as they can."""

    def __init__(self, source: Random | None, *, script: Draws = ()) -> None:
        """`script` goes by name, as in Python 3.10 every Random refuses a second argument."""
        super().__init__(0)
        self.draws: list[float] = []
        self._source, self._script = source, script
        self._limit = MAX_DRAWS if source else 2 * len(script) + 100

    def _draw(self, fresh: Callable[[Random], float], low: float, high: float) -> float:
        if len(self.draws) >= self._limit:
            raise TooManyDraws
        if self._source:
            value = fresh(self._source)
        else:
            wanted = self._script[len(self.draws)] if len(self.draws) < len(self._script) else 0
            value = min(max(wanted, low), high)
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


def draw(generator: Callable[..., object], recorder: Recorder, seed: int) -> Arguments:
    """Raises whatever the generator raises, and WrongResult if it returns no arguments."""
    random.seed(seed)  # For a generator that also uses the module's own functions.
    made = generator(recorder)
    if not isinstance(made, tuple):
        raise WrongResult(
            f"it returned {describe(made)}, but it must return a tuple of arguments. For one "
            "argument, write `return (value,)`"
        )
    return Arguments(tuple(unpacked(packed(value)) for value in made), {})


class Origin:
    """How some arguments were generated."""

    def __init__(
        self,
        generator: Callable[..., object],
        seed: int,
        draws: Draws,
        room: list[int] | None = None,
    ) -> None:
        self._generator, self._seed, self._draws = generator, seed, draws
        self._room = room

    def simpler(self) -> Iterator[tuple[Arguments, "Origin"]]:
        room = self._room or [MAX_REPLAYED]  # The candidates of one failing input share it.
        for script in self._scripts(room):
            if room[0] < 0:
                return
            if replayed := self._replay(script, room):
                yield replayed[0], Origin(self._generator, self._seed, replayed[1], room)

    def _replay(self, script: Draws, room: list[int]) -> tuple[Arguments, Draws] | None:
        recorder = Recorder(None, script=script)
        room[0] -= len(script) + 1
        try:
            return draw(self._generator, recorder, self._seed), tuple(recorder.draws)
        except (Exception, TooManyDraws):  # The generator cannot make anything of these draws.
            return None

    def _scripts(self, room: list[int]) -> Iterator[Draws]:
        """The boldest first: fewer items, then other draws left out, then simpler numbers."""
        draws = self._draws
        for n, value in enumerate(draws):
            if isinstance(value, int) and value > 0 and room[0] > 0:
                replayed = self._replay(_with(draws, n, value - 1), room)
                if replayed and (each := len(draws) - len(replayed[1])) > 0:
                    yield from _fewer_items(draws, n, each)
        for size in _halves(len(draws)):
            yield from (draws[:n] + draws[n + size :] for n in range(0, len(draws), size))
        for value in dict.fromkeys(draws):  # Equal numbers may have to stay equal.
            for other in _simpler_numbers(value) if draws.count(value) > 1 else ():
                yield tuple(other if one == value else one for one in draws)
        for n, value in enumerate(draws):
            yield from (_with(draws, n, other) for other in _simpler_numbers(value))


def _fewer_items(draws: Draws, n: int, each: int) -> Iterator[Draws]:
    """Draw `n` is a number of items, and each item takes `each` of the later draws."""
    for items in _halves(int(draws[n])):
        lowered, size = _with(draws, n, draws[n] - items), items * each
        starts = range(n + 1, len(draws) - size + 1, size if items > 1 else 1)
        yield from (lowered[:start] + lowered[start + size :] for start in starts)
        yield lowered


def _with(draws: Draws, n: int, value: float) -> Draws:
    return (*draws[:n], value, *draws[n + 1 :])


def _halves(number: int) -> list[int]:
    return [number >> n for n in range(number.bit_length())]


def _simpler_numbers(value: float) -> Sequence[float]:
    nearer: list[float]
    if isinstance(value, int):
        sign = 1 if value > 0 else -1
        nearer = [0, 1, abs(value), *(value - sign * step for step in _halves(abs(value)))]
    else:
        nearer = [0.0, 1.0, 0.5, float(int(value / 2)), *(round(value, n) for n in (0, 1, 2))]
    return [other for other in dict.fromkeys(nearer) if other != value]
