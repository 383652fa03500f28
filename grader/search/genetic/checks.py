"""The genetic algorithm for eight queens: one of its four operators, or the loop."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Check, Diagnosis, Invalid, Session, Verdict, Violation, junk, number
from grader.search.common import frequencies
from grader.search.common.board_figures import crossing, queens_board
from grader.search.common.run_check import Observed, RunCheck
from grader.search.common.run_figures import Correction, RunExample, Valued
from grader.search.common.run_worker import Group, Runs
from grader.search.common.runs import SHOWN, first_violation, noting_cut_off
from grader.search.common.seeded import SeededCheck, ask_numbers
from grader.search.genetic import diagnoses, inputs, mutation_counts, rules
from grader.search.genetic.worker import Breed, Fitness

MAX_BOARDS = 200
DRAWN_BOARDS = 4
KEYS = {
    "fitness": ([], []),
    "select": (["fitnesses"], ["trials"]),
    "crossover": (["cut"], []),
    "mutate": ([], ["rate", "trials"]),
    "genetic_algorithm": ([], ["rate", "generations", "trials"]),
}
"""For each function, the keys that it needs beside `boards`, and those that it may have."""
SELECTION = (
    "Draw each parent in proportion to its fitness, and give each cut from 1 to 7 the same chance. "
    "Always cross the parents, and keep children without looking at their fitness or their rows."
)
ANEW = "Draw two new parents and a new cut for every crossover, and do not keep a child twice."
MUTATION = (
    "Decide for each column separately whether it mutates, with probability `rate`. If it does, "
    "draw a random row for that column."
)
PROPORTION = "The chance of a board must be its fitness divided by the total of all the fitnesses."


class GeneticCheck(RunCheck, frozen=True, kw_only=True):
    function: Literal["fitness", "select", "crossover", "mutate", "genetic_algorithm"]
    boards: tuple[Annotated[int, Meta(ge=0, le=10**9)], ...] = ()
    fitnesses: tuple[Annotated[float, Meta(ge=0, le=1e100)], ...] = ()
    cut: Annotated[int, Meta(ge=1, le=7)] | None = None
    rate: Annotated[float, Meta(ge=0, le=1)] = 0
    generations: Annotated[int, Meta(ge=0, le=2000)] = 1

    def functions(self) -> Sequence[str]:
        return [f"local_search.{self.function}"]

    def prepared(self, layouts: Path) -> Check:
        needed, optional = KEYS[self.function]
        self.check_keys(["boards", *needed], optional)
        for board in self.boards:
            if not rules.is_board(str(board)):
                raise Invalid(f"{board} is not a board. Write 8 digits from 1 to 8.", "boards")
        sizes = {"select": len(self.fitnesses), "crossover": 2, "mutate": 1}
        size = min(sizes.get(self.function, len(self.boards)), MAX_BOARDS)
        if not self.generate and len(self.boards) != size:
            raise Invalid(f"This case takes {size} of `boards`, not {len(self.boards)}.", "boards")
        return self

    def copies(self) -> int:
        if self.function in ("fitness", "crossover"):
            return 0
        return RunCheck.copies(self)

    def longest(self) -> int:
        return self.generations + 1

    def judge(self, session: Session) -> Verdict:
        if self.function == "fitness":
            return self._fitness(session)
        return RunCheck.judge(self, session)

    def shown(self, session: Session) -> Verdict:
        if self.function != "fitness":
            return RunCheck.shown(self, session)
        verdict = self._fitness(session)
        return replace(verdict, example=verdict.example or self.drawing([]))

    def judged(self, runs: Runs) -> Verdict:
        judges = {"select": self._select, "crossover": self._crossover, "mutate": self._mutate}
        return judges.get(self.function, self._loop)(runs)

    def drawing(self, runs: Runs) -> RunExample:
        if self.function == "fitness":
            return _boards({b: f"fitness {rules.peaceful_pairs(b)}" for b in self.boards})
        run = max(runs, key=lambda item: item[1])[0]
        if self.function == "crossover":
            return RunExample(boards=crossing(self.boards, self.cut or 0, run[0]))
        if self.function == "genetic_algorithm":
            return _generations(run)
        if self.function == "mutate":
            before = self.boards[0]
            after = runs[-1][0][0][0]
            return RunExample(boards=[queens_board(before, "before"), queens_board(after, "after")])
        counts = rules.selections(runs, self.boards, self.fitnesses)
        return RunExample(tallies=[count.tally(False) for count in counts[:12]])

    def request(self) -> Breed | Fitness:
        if self.function == "fitness":
            return Fitness(self.boards)
        return self._breeding()

    def _breeding(self) -> Breed:
        own = {"select": self.fitnesses, "mutate": (self.rate,), "crossover": (self.cut or 0,)}
        settings = own.get(self.function, (self.rate, self.generations))
        return Breed(self.function, self.boards, settings, self.seed or 0, self.trials, self.budget)

    def observed(self, session: Session) -> Observed:
        observed = self.observe(session, self._breeding())
        if not all(self._is_well_formed(run) for run, _ in observed.runs):
            raise junk()
        return observed

    def _is_well_formed(self, run: Sequence[Group]) -> bool:
        """Whether an honest worker could have sent it. A child may have any number of columns."""
        boards = {str(board) for group in run for board in group}
        if self.function == "crossover":
            return len(run) == 1 and not any(board.strip(rules.ROWS) for board in boards)
        if self.function != "genetic_algorithm" and [*map(len, run)] != [1]:
            return False
        return all(map(rules.is_board, boards))

    def _fitness(self, session: Session) -> Verdict:
        values = ask_numbers(session, Fitness(self.boards), len(self.boards))
        for board, value in zip(self.boards, values, strict=True):
            if value != (due := rules.peaceful_pairs(board)):
                message = (
                    f"fitness gives {number(value)} for {board}, but it must give {due}. Of the 28 "
                    f"pairs of queens, {28 - due} attack and {due} do not."
                )
                facts = [("Your fitness", number(value)), ("Expected", str(due))]
                example = RunExample(boards=[queens_board(board, str(board))], facts=facts)
                return Verdict.failed(Violation("fitness", message), example)
        return Verdict()

    def _crossover(self, runs: Runs) -> Verdict:
        children = runs[0][0][0]
        a, b = map(str, self.boards)
        cut = self.cut
        due = [int(a[:cut] + b[cut:]), int(b[:cut] + a[cut:])]
        if sorted(children) == sorted(due):
            return Verdict()
        got = " and ".join(map(str, children[:4])) or "nothing"
        message = (
            f"Cutting {a} and {b} after column {cut} gives {due[0]} and {due[1]}. "
            f"Your crossover returns {got}."
        )
        example = self.drawing(runs)
        if len(children) != len(due):
            example.facts = [("Your number of children", str(len(children))), ("Expected", "2")]
        for child in map(str, children):
            if len(child) != rules.SIZE:
                message += f" A board has {rules.SIZE} numbers, but {child} has {len(child)}."
                return Verdict.failed(Violation("wrong_result", message), example)
        return Verdict.failed(Violation("crossover", message), example)

    def _select(self, runs: Runs) -> Verdict:
        shares = rules.shares(self.fitnesses)
        possible = {board for board, share in zip(self.boards, shares, strict=True) if share}
        counts = rules.selections(runs, self.boards, self.fitnesses)
        for board in sorted({run[0][0] for run, _ in runs} - possible):
            if board in self.boards:
                why = "has a fitness of 0"
            else:
                why = "is not in the population"
            message = f"select returns {board}, which {why}."
            expected = "a board of the population that has a chance"
            return _wrong("not_selectable", message, [board], expected)
        return self._by_counts((counts, PROPORTION))

    def _mutate(self, runs: Runs) -> Verdict:
        changed = {run[0][0] for run, _ in runs} - {*self.boards}
        if changed and not self.rate:
            board = min(changed)
            message = f"At a rate of 0, mutate changes {self.boards[0]} into {board}."
            return _wrong("mutated", message, [*self.boards, board], str(self.boards[0]))
        return self._mutations(runs, 0)

    def _loop(self, runs: Runs) -> Verdict:
        rule = rules.breeding(self.boards, self.rate, self.generations)
        for run, _ in runs:
            if found := first_violation(run, rule):
                return self._failure(run, *found)
        if self.trials == 1 or not self.generations:
            return Verdict()
        if self.rate:
            return self._mutations(runs, 1)
        later = range(2, self.generations + 1)
        first = [*rules.inheritance(runs, 1), *rules.crossings(runs, self.boards)]
        steps = [(first, SELECTION), ([*rules.sameness(runs, self.boards)], ANEW)]
        return self._by_counts(*steps, *((rules.inheritance(runs, n), SELECTION) for n in later))

    def _failure(self, run: Sequence[Group], n: int, violation: Violation) -> Verdict:
        violation = noting_cut_off(violation, run, self.budget)
        example = _generations(run[: n + SHOWN])
        example.bad_yield = n
        example.correction = self._correction(run, n, violation)
        return Verdict.failed(violation, example)

    def _correction(self, run: Sequence[Group], n: int, violation: Violation) -> Correction:
        if n == 0:
            return Correction([], [], "first the population that it was given.")
        if n > self.generations:
            return Correction([], [], "the search stops before this generation.")
        wrong = []
        if violation.rule == "not_a_child":
            wrong = rules.strays(run, n)
        expected = f"a generation of size {len(self.boards)}, with children of generation {n - 1}."
        return Correction(wrong, [], expected)

    def _mutations(self, runs: Runs, step: int) -> Verdict:
        """Judge how often mutation happens.

        Either way of drawing the new row will do, so the counts are held against the nearer one.
        """
        ways = [
            mutation_counts.mutations(runs, step, self.boards, self.rate, n)
            for n in mutation_counts.DRAWS
        ]
        for generation in range(2, self.generations + 1):
            for way, count in zip(
                ways, mutation_counts.novelty(runs, generation, self.rate), strict=True
            ):
                way.append(count)
        nearer = min(ways, key=lambda counts: max(count.surprise for count in counts))
        return self._by_counts((nearer, MUTATION))

    def _by_counts(self, *steps: tuple[Sequence[frequencies.Frequency], str]) -> Verdict:
        """Judge each list of counts by the rule beside it. They share the case's risk."""
        if self.trials == 1:
            return Verdict()
        for counts, rule in steps:
            if found := frequencies.judge_counts(counts, self.risk / len(steps), rule):
                return Verdict.failed(*found)
        return Verdict()

    def misconception(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        return diagnoses.find(self.function, self, verdict, session)

    def harder(self, random: Random) -> Iterator[RunCheck]:
        return (replace(self, **keys) for keys in inputs.HARDER[self.function](random))

    def drawn(self, random: Random, progress: float) -> SeededCheck:
        sizes = {"fitness": 10, "crossover": 2, "mutate": 1}
        size = sizes.get(self.function) or random.randint(1, 3 + int(4 * progress))
        # Few rows crowd the queens onto shared lines.
        rows = random.sample(rules.ROWS, random.choice((3, 8, 8, 8)))
        case = replace(
            self, boards=tuple(int("".join(random.choices(rows, k=8))) for _ in range(size))
        )
        if self.function == "select":
            return replace(case, fitnesses=tuple(random.choices((0, 0, 0.25, 1, 20), k=size)))
        if self.function == "crossover":
            return replace(case, cut=random.choice(rules.CUTS))
        if self.function == "genetic_algorithm":
            return replace(case, rate=random.choice((0, 0, 0.25)), generations=random.randint(0, 4))
        return case

    def simpler(self) -> Iterator[Check]:
        if self.function in ("crossover", "mutate"):
            return
        boards = self.boards
        weights = self.fitnesses
        if len(boards) > 1:
            for n in range(len(boards)):
                rest = weights[:n] + weights[n + 1 :]
                yield replace(self, boards=boards[:n] + boards[n + 1 :], fitnesses=rest)
        if self.function == "genetic_algorithm" and self.generations:
            yield replace(self, generations=self.generations - 1)

    def complexity(self) -> tuple[float, ...]:
        return max(len(self.boards), self.generations // 10), self.generations

    def relies_on(self) -> Sequence[str]:
        parts = [name for name in KEYS if name != self.function]
        if self.function == "genetic_algorithm":
            return [f"local_search.{part}" for part in parts]
        return []


def _wrong(rule: str, message: str, boards: Sequence[int], expected: str) -> Verdict:
    """Fail an operator that returned the last of `boards`."""
    facts = [("You returned", str(boards[-1])), ("Expected", expected)]
    drawn = [queens_board(board, str(board)) for board in boards]
    return Verdict.failed(Violation(rule, message), RunExample(boards=drawn, facts=facts))


def _boards(captions: dict[int, str]) -> RunExample:
    return RunExample(boards=[queens_board(*one) for one in captions.items()][:DRAWN_BOARDS])


def _generations(run: Sequence[Group]) -> RunExample:
    fitness = rules.peaceful_pairs
    return RunExample(yields=[[Valued(b, fitness(b)) for b in group[:MAX_BOARDS]] for group in run])
