"""Local search: keep one state or a few, and no paths.

A landscape has two methods, and you may use nothing else of it:

    landscape.value(state)         higher is better; it may be zero, negative or a fraction
    landscape.neighbours(state)    a new list of the states one move away; never empty

States are hashable, can be ordered with `<`, and may be falsy, like 0. The searches are generators:
they `yield` where they are as they go, and what they return is ignored. Take all chance from
`random`, and do not seed it. You may call it in any way, and break ties in any way. Keep nothing
from one call to the next.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from grader.api import Landscape, Queens, Schedule, State


def hill_climbing(
    landscape: Landscape, start: State, sideways: int, random: Random
) -> Iterator[State]:
    """Steepest ascent. Yield `start`, and then each state that you move to.

    Take a neighbour of the highest value. Move there if it is higher than the current state. If it
    is equal, move there unless the last `sideways` moves were all such sideways moves: so 0 allows
    none, and a move uphill starts the count again. Going back to an earlier state counts like any
    other move. In all other cases, stop.
    """
    raise NotImplementedError


def stochastic_hill_climbing(landscape: Landscape, start: State, random: Random) -> Iterator[State]:
    """Yield `start`, and then each state that you move to.

    Move to one of the strictly higher neighbours, each as likely as the others. Stop if there is none.
    """
    raise NotImplementedError


def random_restart_hill_climbing(
    landscape: Landscape, draw: Callable[[], State], climbs: int, random: Random
) -> Iterator[State]:
    """Climb `climbs` times, by steepest ascent with no sideways moves.

    `draw()` gives a random state. Call it once for each climb's start, and for nothing else. The
    first climb starts from the first state drawn, and so on in order. After each climb, yield the
    highest state on which any climb has ended so far. Yield nothing else.
    """
    raise NotImplementedError


def simulated_annealing(
    landscape: Landscape, start: State, schedule: Schedule, random: Random
) -> Iterator[State]:
    """Yield `start`, and then the current state after every step, whether it moved or not.

    Step t = 1, 2, 3, ... has the temperature T = schedule(t). If T is 0, stop, and yield no more.
    Otherwise pick one neighbour, each as likely as the others. Let delta be its value minus the
    current one. Move there if delta > 0, and otherwise with probability e^(delta / T).
    """
    raise NotImplementedError


def local_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """Yield `starts`, and then the beam after each of exactly `rounds` rounds, in any order.

    The starts are distinct, and k is their number. A round pools the neighbours of all the beam's
    states. A state is in the pool once, however many it neighbours, and a state of the beam only if
    it neighbours another. The new beam is the k highest of the pool, or the whole pool if that has
    fewer, even if they are worse than before. k stays the same.
    """
    raise NotImplementedError


def stochastic_beam_search(
    landscape: Landscape, starts: Sequence[State], rounds: int, random: Random
) -> Iterator[list[State]]:
    """As `local_beam_search`, but the new beam is k independent draws from the pool.

    A draw picks a state in proportion to its value, so the beam may hold a state several times.
    All values are above 0 here.
    """
    raise NotImplementedError


def fitness(board: Queens) -> int:
    """How many of the 28 pairs of queens do not attack each other.

    A board is a tuple of 8 rows, each from 1 to 8: one for the queen of each column. Two queens
    attack if they share a row or a diagonal, even with another between them.
    """
    raise NotImplementedError


def select(population: Sequence[Queens], fitnesses: Sequence[float], random: Random) -> Queens:
    """One board, drawn in proportion to its entry in `fitnesses`. If all are 0, draw evenly.

    An entry may be a fraction. A board that is listed twice has the chances of both its entries.
    """
    raise NotImplementedError


def crossover(mother: Queens, father: Queens, cut: int) -> tuple[Queens, Queens]:
    """Both children, in either order.

    Each has the first `cut` columns of one parent and the rest of the other. `cut` is from 1 to 7.
    """
    raise NotImplementedError


def mutate(board: Queens, rate: float, random: Random) -> Queens:
    """A board in which each column, independently and with probability `rate`, gets a random row.

    Draw it evenly, either from all 8 rows or from the 7 others.
    """
    raise NotImplementedError


def genetic_algorithm(
    population: Sequence[Queens], rate: float, generations: int, random: Random
) -> Iterator[list[Queens]]:
    """Yield `population`, and then exactly `generations` more, even if a board is perfect.

    Each is as large as the first, which may be odd, and holds only children of the one before. Breed
    again and again until it is full, with new draws every time:

    1. Select two parents independently by their fitness, so that they may be the same board.
    2. Cross them at a cut drawn evenly from 1 to 7.
    3. Keep both children, or just one: say, the one that begins with the first parent's columns.
       Which you keep must not depend on their rows or fitness, so do not sort them and take one.
    4. Mutate each child that you keep, at `rate` in every generation.
    """
    raise NotImplementedError
