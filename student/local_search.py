"""Local search: these algorithms keep one state or a few states, and no paths.

A landscape has two methods. Do not use anything else of it.

    landscape.value(state)         a number; higher is better
    landscape.neighbours(state)    a new list of the states one move away; it is never empty

A value can be zero, negative, a fraction, tiny or huge. A state can be put in a set and compared
with `<`. A state can be 0, so write `if state is None`, and not `if not state`.

Each search is a generator: it uses `yield` to report where it is, and its `return` value is ignored.
Do not add a limit of your own on the number of steps. Break ties in any way that you like. Make
all random choices with the argument `random`, such as `random.choice(items)`, and do not seed it.
Do not keep anything from one call to the next.

In the examples, the states are the positions 0, 1, 2, ... in a list of values, and the neighbours
of a state are the positions just left and right of it.

To watch your code solve eight queens, run `grader run queens`.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from grader.api import Landscape, Queens, Schedule, State


def hill_climbing(
    landscape: Landscape, start: State, sideways: int, random: Random
) -> Iterator[State]:
    """Steepest ascent. Yield `start`, and then each state that you move to.

    At each step, find a neighbour with the highest value.

    - If it is higher than the current state, move there.
    - If it is just as high, moving there is a sideways move. Make it, unless you have already made
      `sideways` sideways moves in a row. A move uphill sets that count back to 0.
    - Otherwise, stop.

    Going back to an earlier state is allowed, and counts like any other move.

    Example: the values are [1, 3, 3, 5, 2] and the start is 0. With sideways=0, it yields 0, 1.
    With sideways=1, it yields 0, 1, 2, 3.
    """
    raise NotImplementedError


def stochastic_hill_climbing(landscape: Landscape, start: State, random: Random) -> Iterator[State]:
    """Yield `start`, and then each state that you move to.

    At each step, move to a random one of the neighbours that are higher than the current state.
    Each of them must have the same chance. Stop when no neighbour is higher.

    Example: the values are [4, 1, 2, 9] and the start is 1. Half of the time it yields 1, 0.
    The other half it yields 1, 2, 3.
    """
    raise NotImplementedError


def random_restart_hill_climbing(
    landscape: Landscape, draw: Callable[[], State], climbs: int, random: Random
) -> Iterator[State]:
    """Climb `climbs` times (at least once), by steepest ascent with no sideways moves.

    `draw()` gives a random state. Call it exactly once for each climb. The first climb starts from
    the first state drawn, the second climb from the second, and so on. After each climb, yield the
    highest state at which any climb has ended so far. Do not yield anything else.

    Example: the values are [5, 1, 2, 9], and draw() gives 0, 2 and 0. The three climbs end at 0, 3
    and 0, so it yields 0, 3, 3.
    """
    raise NotImplementedError


def simulated_annealing(
    landscape: Landscape, start: State, schedule: Schedule, random: Random
) -> Iterator[State]:
    """Yield `start`. Then yield the current state after every step, even if it did not change.

    For each step t = 1, 2, 3, ...:

    1. Get the temperature T = schedule(t). If T is exactly 0, stop without yielding again.
    2. Pick one random neighbour. Each neighbour must have the same chance.
    3. Let delta be the neighbour's value minus the current state's value.
    4. If delta > 0, move there. Otherwise, move there with probability e^(delta / T).

    T can be tiny, as with the schedule 0.95 ** t. So test delta > 0 before you work out
    e^(delta / T): math.exp raises an OverflowError for a number above about 709.

    Example: the values are [4, 5], the start is 1, and T is 2 and then 0. Delta is -1, and
    e^(-1 / 2) is 0.61. So 61% of the time it yields 1, 0. Otherwise it yields 1, 1.
    """
    raise NotImplementedError


def local_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """Yield `starts`. Then run exactly `rounds` rounds, and yield the beam after each one.

    The beam is a list of states, in any order. The first beam is `starts`, whose states are all
    different. Let k be len(starts). It never changes. In each round:

    1. Collect the neighbours of all the states of the beam. This is the pool. Each state is in it
       only once. Do not add the beam's own states, and do not remove them: such a state is in the
       pool if it is a neighbour of another state of the beam.
    2. The new beam is the k highest states of the pool, even if they are worse than the old beam.
       If the pool has fewer than k states, the new beam is the whole pool.

    Example: the values are [1, 9, 8, 2], the starts are [1, 2], and there is one round. The pool is
    0, 1, 2 and 3, so it yields [1, 2] and then [1, 2] again. From the starts [0, 2], the pool is
    1 and 3, so it yields [0, 2] and then [1, 3].
    """
    raise NotImplementedError


def stochastic_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """Like `local_beam_search`, with the same pool, but the new beam is drawn at random.

    Make k separate draws from the whole pool. In each draw, the chance of a state is its value
    divided by the total value of the pool. So the beam can hold the same state several times.
    All values are above 0 here.

    Example: the values are [1, 5, 3] and the starts are [1]. The pool is 0 and 2. The next beam is
    [0] with probability 1/4, and [2] with probability 3/4.
    """
    raise NotImplementedError


def fitness(board: Queens) -> int:
    """Return how many of the 28 pairs of queens do not attack each other.

    A board is a tuple of 8 numbers from 1 to 8. Each is the row of the queen in one column. Two
    queens attack each other if they share a row or a diagonal, even with another queen between them.

    Example: fitness((2, 4, 7, 4, 8, 5, 5, 2)) is 24, because 4 pairs attack each other.
    """
    raise NotImplementedError


def select(population: Sequence[Queens], fitnesses: Sequence[float], random: Random) -> Queens:
    """Return one random board of the population. A fitter board has a better chance.

    The chance of population[i] is fitnesses[i] divided by the total of `fitnesses`. If they are all
    0, every entry has the same chance. A fitness can be a fraction. A board that is listed twice
    has the chances of both its entries.

    Example: with the fitnesses [1, 0, 3], the three boards have the chances 1/4, 0 and 3/4.
    """
    raise NotImplementedError


def crossover(mother: Queens, father: Queens, cut: int) -> tuple[Queens, Queens]:
    """Return both children, in either order.

    Each child has the first `cut` columns of one parent, and the other columns of the other parent.
    `cut` is from 1 to 7.

    Example: with cut=3, the parents (1, 1, 1, 1, 1, 1, 1, 1) and (2, 2, 2, 2, 2, 2, 2, 2) have the
    children (1, 1, 1, 2, 2, 2, 2, 2) and (2, 2, 2, 1, 1, 1, 1, 1).
    """
    raise NotImplementedError


def mutate(board: Queens, rate: float, random: Random) -> Queens:
    """Return a copy of the board in which some queens may have moved.

    Decide for each column separately. With probability `rate`, its queen gets a random row. Draw
    that row from all the rows 1 to 8, or from the 7 other rows, each with the same chance.

    Example: with rate=0.25, about 2 of the 8 columns get a random row. So (3, 2, 7, 4, 8, 5, 5, 2)
    might become (3, 6, 7, 4, 8, 1, 5, 2). With rate=0, nothing changes.
    """
    raise NotImplementedError


def genetic_algorithm(
    population: Sequence[Queens], rate: float, generations: int, random: Random
) -> Iterator[list[Queens]]:
    """Yield `population`. Then make and yield exactly `generations` new generations.

    Do not stop early, even if a board is a solution. Every generation has the same size as
    `population`, and that size can be odd. It holds only children of the generation before it: do
    not copy the best boards into it. Repeat these steps until the new generation is full:

    1. Select two parents by their fitness, in two separate draws. They can be the same board.
    2. Draw a cut from 1 to 7, each with the same chance, and cross the parents there.
    3. Keep both children, or only the first. Do not choose a child by its fitness or its rows.
    4. Mutate each child that you keep, at the given `rate`.

    Example: with 3 boards and generations=2, it yields three lists of 3 boards: the population,
    its children, and their children.
    """
    raise NotImplementedError
