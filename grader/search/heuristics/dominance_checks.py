"""The maximum of heuristics and the test of dominance, on heuristics given as tables."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Literal

from msgspec.structs import replace

from grader.authoring import (
    Check,
    Counterexample,
    Generate,
    Invalid,
    Session,
    Verdict,
    Violation,
    figures,
    junk,
    number,
)
from grader.search.common.seeded import Number, ask_numbers
from grader.search.heuristics.rules import StateViolation
from grader.search.heuristics.worker import Maximum, Witnesses

MAX_TABLES = 20


class DominanceCheck(Check, frozen=True, kw_only=True):
    function: Literal["max_heuristic", "dominance_witness"] | None = None
    """By default, both."""
    heuristics: tuple[tuple[Number, ...], ...] = ()
    """For each heuristic, its value at the states 0, 1, 2, ..."""
    generate: Generate | None = None

    def functions(self) -> Sequence[str]:
        if self.function:
            names = [self.function]
        else:
            names = ["max_heuristic", "dominance_witness"]
        return [f"heuristics.{name}" for name in names]

    def prepared(self, layouts: Path) -> Check:
        if bool(self.heuristics) == bool(self.generate):
            raise Invalid("Give the case either `heuristics` or `generate`, and not both.")
        sizes = set(map(len, self.heuristics))
        if len(sizes) > 1 or 0 in sizes or len(self.heuristics) > MAX_TABLES:
            message = f"List at most {MAX_TABLES} heuristics, each with one value for every state."
            raise Invalid(message, "heuristics")
        return self

    def judge(self, session: Session) -> Verdict:
        violation = None
        if self.function != "dominance_witness":
            violation = self._maximum(session)
        if not violation and self.function != "max_heuristic":
            violation = self._witnesses(session)
        if not violation:
            return Verdict()
        example = Counterexample(figures=[self._table(violation.states)])
        return Verdict.failed(Violation(violation.rule, violation.message), example)

    def _table(self, at_fault: Sequence[int]) -> figures.Table:
        names = [f"h{n}" for n in range(1, len(self.heuristics) + 1)]
        rows: list[list[figures.Cell | str]] = []
        for state, values in enumerate(zip(*self.heuristics, strict=True)):
            cell = figures.Cell(state)
            if state in at_fault:
                cell = figures.Cell(state, "wrong")
            rows.append([cell, *map(number, values)])
        return figures.Table(["State", *names], rows)

    def _maximum(self, session: Session) -> StateViolation | None:
        # A function that uses up an iterator, or remembers states, is right for one problem only.
        asked = list(product((0, 1), range(len(self.heuristics[0]))))
        got = ask_numbers(session, Maximum(self.heuristics), len(asked))
        for (rise, state), value in zip(asked, got, strict=True):
            column = [table[state] + rise for table in self.heuristics]
            if value == (due := max(column)):
                continue
            if value < due:
                harm = f"does not dominate h{column.index(due) + 1}"
            else:
                harm = "is too high"
            where = ""
            if rise:
                where = " of a second problem, where every value is 1 higher"
            return StateViolation(
                "maximum",
                f"At state {state}{where}, max_heuristic's function gives {number(value)}, "
                f"and so {harm}. The greatest value there is {number(due)}.",
                (state,),
            )
        return None

    def _witnesses(self, session: Session) -> StateViolation | None:
        tables = self.heuristics
        pairs = list(product(range(len(tables)), range(len(tables))))
        # Backwards, so that a state is not its own index.
        states = list(reversed(range(len(tables[0]))))
        found = session.ask(Witnesses(tables, pairs, states))
        if len(found) != len(pairs):
            raise junk()
        for (a, b), state in zip(pairs, found, strict=True):
            lower = [n for n, value in enumerate(tables[a]) if value < tables[b][n]]
            said = f"dominance_witness(h{a + 1}, h{b + 1}) returns {state}, but h{a + 1} is"
            given = f"It was given the states in the order {states}."
            if state is None and lower:
                message = f"{said} below h{b + 1} at state {lower[0]}. {given}"
                return StateViolation("missed_witness", message, (lower[0],))
            if state is not None and state not in lower:
                message = f"{said} not below h{b + 1} there. {given}"
                return StateViolation("false_witness", message, (state,))
        return None

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate:
            return ()
        count = self.generate.count
        if self.function:
            large = count // 6
        else:
            large = 0
        inputs = [_tables(random, 1 + 7 * n // count) for n in range(count - large)]
        inputs += [_large_tables(random) for _ in range(large)]
        return [replace(self, heuristics=tables, generate=None) for tables in inputs]

    def smaller(self) -> Iterator[Check]:
        tables = self.heuristics
        if len(tables) > 1:
            for n in range(len(tables)):
                yield replace(self, heuristics=tables[:n] + tables[n + 1 :])
        states = len(tables[0])
        if states == 1:
            return
        yield replace(self, heuristics=tuple(table[: states // 2] for table in tables))
        yield replace(self, heuristics=tuple(table[states // 2 :] for table in tables))
        for n in range(states):
            yield replace(self, heuristics=tuple(table[:n] + table[n + 1 :] for table in tables))

    def complexity(self) -> tuple[float, ...]:
        return (sum(map(len, self.heuristics)),)


def _tables(random: Random, states: int) -> tuple[tuple[float, ...], ...]:
    """Make heuristics near one another, so that ties, dominance and a single witness are common."""
    base = [random.randint(0, 6) for _ in range(states)]
    unit = random.choice((1, 1, 1 / 4))
    return tuple(
        tuple(max(h + random.choice((0, 0, 0, 0, 1, -1, 3)), 0) * unit for h in base)
        for _ in range(random.randint(1, 4))
    )


def _large_tables(random: Random) -> tuple[tuple[float, ...], ...]:
    """Make many heuristics and states, on any scale. Each heuristic is the greatest at one state."""
    unit, floor = random.choice(((1, 0), (1, 10**9), (2**-20, 0), (10**6, 0)))
    base = [random.randint(0, 6) for _ in range(random.randint(12, 40))]
    peaks = random.sample(range(len(base)), random.randint(5, 8))
    return tuple(
        tuple(floor + (h + (state == peak)) * unit for state, h in enumerate(base))
        for peak in peaks
    )
