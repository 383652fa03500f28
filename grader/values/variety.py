"""Choose generated inputs so that the rare small ones are among them.

Many bugs show only on a small input with a tie, such as a search for the one item of a list. A
generator may make that once in 200 times, so a class would be graded on it only by luck. More inputs
are therefore drawn than are run, and small ones of a new shape take the place of some others. No
draw is altered, so each input is one that the generator makes by itself.
"""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import TypeVar

from grader.values.literals import parts

T = TypeVar("T")
Shape = tuple[Hashable, ...]

SHARE = 4
"""At most one input in so many is replaced."""
DRAWS_FOR_EACH = 40
MAX_EXTRA_DRAWS = 2_000
MAX_PARTS = 50_000
"""Of all that is drawn. Beyond it, the inputs are too large for this to be worth the time."""


def varied(draw: Callable[[], T], count: int, value_of: Callable[[T], object]) -> list[T]:
    """`count` of the inputs that `draw` returns."""
    inputs = [draw() for _ in range(count)]
    room = count // SHARE
    if not room:
        return inputs
    firsts: dict[Shape, int] = {}  # The place in `inputs` of the first one of each shape.
    size = 0
    for n in range(count + min(DRAWS_FOR_EACH * room, MAX_EXTRA_DRAWS)):
        if size > MAX_PARTS:
            break
        if n >= count:
            inputs.append(draw())
        shape = shape_of(value_of(inputs[n]))
        firsts.setdefault(shape, n)
        size += len(shape)
    kept = count - room
    new = [firsts[shape] for shape in sorted(firsts, key=len) if firsts[shape] >= kept]
    places = dict.fromkeys([*range(kept), *new, *range(kept, count)])
    return [inputs[n] for n in list(places)[:count]]


def shape_of(value: object) -> Shape:
    """The types and lengths in a value, and how its numbers compare with each other and with 0.

    So [5, 5, 9] has the shape of [1, 1, 2], but not that of [1, 2, 2] or of [0, 0, 2].
    """
    found = list(islice(parts(value), MAX_PARTS + 1))
    numbers = {part for part in found if isinstance(part, int | float) and part == part}
    ranks = {number: n for n, number in enumerate(sorted(numbers | {0}))}
    texts: dict[str, int] = {}
    shape: list[Hashable] = []
    for part in found:
        if isinstance(part, int | float) and part in ranks:
            shape.append(ranks[part] - ranks[0])
        elif isinstance(part, str):
            shape += [("text", texts.setdefault(part, len(texts)))]
            shape += [part.index(character) for character in part[:100]]
        elif isinstance(part, list | tuple | set | frozenset | dict):
            shape.append((type(part).__name__, len(part)))
        else:
            shape.append(type(part).__name__)
    return tuple(shape)
