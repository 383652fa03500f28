"""What `grader run` does alike for local search and the genetic algorithm."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from grader.authoring import (
    Animation,
    Attempt,
    CourseError,
    Demo,
    Fault,
    Input,
    Options,
    Session,
    Trial,
    Verdict,
    count,
    draw,
    figures,
    listed,
    replace,
    side_by_side,
)
from grader.search.common.board_figures import queens_board
from grader.search.common.queens import attacking_pairs
from grader.search.common.run_check import RunCheck
from grader.search.common.run_figures import RunExample, Valued

QUEENS = "queens"
FUNCTIONS = {
    "hill_climbing": "hill_climbing",
    "stochastic_hill_climbing": "stochastic_hill_climbing",
    "restarts": "random_restart_hill_climbing",
    "annealing": "simulated_annealing",
    "beam": "local_beam_search",
    "stochastic_beam": "stochastic_beam_search",
    "genetic": "genetic_algorithm",
}
"""What `-a` accepts, and the function that it runs. A function's own name will do too."""
POINTS = 100
PANEL = 28


class RunDemo(Demo):
    inputs = (QUEENS,)
    borrows: Sequence[str] = ("searches",)

    def picture(self, trials: Sequence[Trial], columns: int) -> list[str] | None:
        runs = _runs(trials)
        if runs and all(e.bad_yield is None and e.results for _, e in runs):
            return _Replay(runs).frame(columns)
        return None

    def animation(self, trials: Sequence[Trial]) -> Animation | None:
        if runs := _runs(trials):
            return _Replay(runs)
        return None

    def figures(self, trials: Sequence[Trial]) -> list[figures.Figure]:
        runs = [(name, example) for name, example in _runs(trials) if example.progress]
        if not runs:
            return []
        if runs[0][1].landscape:
            measure = "value"
        else:
            measure = "attacking pairs"
        series = [figures.Series(name, example.progress) for name, example in runs]
        return [figures.Curve(series, "step", measure, caption="The average of all the runs")]


def is_queens(given: Input) -> bool:
    """Whether the input is the eight queens. A layout of that name comes first."""
    mazes = (folder / f"{QUEENS}.lay" for folder in (Path(), *given.layouts))
    return given.name.lower() == QUEENS and not any(path.is_file() for path in mazes)


def algorithms(options: Options) -> list[str]:
    """List the algorithms that were chosen, as keys of FUNCTIONS."""
    known = {function: name for name, function in FUNCTIONS.items()} | {n: n for n in FUNCTIONS}
    chosen: list[str] = []
    for word in listed(options["searches"]):
        if (name := word.lower().replace("-", "_")) == "all":
            chosen += FUNCTIONS
        elif name in known:
            chosen.append(known[name])
        else:
            raise CourseError(f"{word} is not a local search. Use {', '.join(FUNCTIONS)} or all.")
    return [*dict.fromkeys(chosen)]


def as_written(case: RunCheck, given: Input) -> Attempt:
    """Run a case as it is.

    A generated one shows the first input that fails, or else one of middle size.
    """
    inputs = [one for one in case.inputs(f"{given.seed}/{given.name}") if isinstance(one, RunCheck)]
    usual = case
    if inputs and case.generate:
        usual = inputs[case.generate.count // 2]
    elif inputs:
        usual = inputs[0]
    return partial(_try_inputs, case.functions()[0].partition(".")[2], inputs, usual)


def _try_inputs(name: str, inputs: Sequence[RunCheck], usual: RunCheck, session: Session) -> Trial:
    try:
        for one in inputs:
            if (verdict := one.judge(session)).faulty:
                return _trial(name, one, verdict)
        return _trial(name, usual, usual.shown(session))
    except Fault as fault:
        return Trial.faulted(name, fault)


def try_runs(name: str, cases: Sequence[RunCheck], session: Session) -> Trial:
    """Each case is one run. The first is judged and drawn, and the others only add to the table."""
    try:
        verdict = cases[0].shown(session)
        if verdict.faulty or not isinstance(example := verdict.example, RunExample):
            return _trial(name, cases[0], verdict)
        drawings = [example, *(case.drawing(case.runs(session)) for case in cases[1:])]
    except Fault as fault:
        return Trial.faulted(name, fault)
    _add_results(example, drawings)
    return _trial(name, cases[0], verdict, remark="")


def _add_results(example: RunExample, drawings: Sequence[RunExample]) -> None:
    """Give the example the averages over all the runs, and their curve if there are several."""
    on_line = bool(example.landscape)
    scores = [[_score(group, on_line) for group in one.yields if group] for one in drawings]
    scores = [run for run in scores if run]
    if on_line:
        goal = max(example.landscape)
        end = "Value at the end"
        success = "Ends at the top"
    else:
        goal = 0
        end = "Attacks at the end"
        success = "Solved"
    example.results = [
        ("Steps", f"{fmean(len(run) - 1 for run in scores):,.0f}"),
        (end, f"{fmean(run[-1] for run in scores):.3g}"),
        (success, f"{sum(run[-1] == goal for run in scores)} of {len(drawings)}"),
    ]
    if len(drawings) > 1:
        last = max(map(len, scores)) - 1
        steps = sorted({last * n // POINTS for n in range(POINTS + 1)})
        example.progress = [(n, fmean(run[min(n, len(run) - 1)] for run in scores)) for n in steps]


def _trial(
    name: str, case: RunCheck, verdict: Verdict, remark: str = "It keeps every rule."
) -> Trial:
    if verdict.example:
        verdict.example.input = case.as_data()
    trial = Trial.ended(name, verdict.example, verdict.message or remark, verdict.rule)
    outcome = trial.outcome
    outcome.status = verdict.status
    outcome.traceback = verdict.frames
    outcome.notes = verdict.notes
    return trial


def _best(group: Sequence[Valued]) -> Valued:
    return max(group, key=lambda one: one.value)


def _score(group: Sequence[Valued], on_line: bool) -> float:
    if on_line:
        return _best(group).value
    return attacking_pairs(_best(group).state)


def _runs(trials: Sequence[Trial]) -> list[tuple[str, RunExample]]:
    examples = [(name, outcome.counterexample) for name, outcome in trials]
    return [(name, e) for name, e in examples if isinstance(e, RunExample) and e.yields]


class _Replay:
    def __init__(self, runs: Sequence[tuple[str, RunExample]]) -> None:
        self._runs = runs
        self.phases: Sequence[tuple[str, int]] = [("Step", max(len(e.yields) for _, e in runs) - 1)]

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        panels = [self._panel(name, example, time) for name, example in self._runs]
        widest = max(len(line) for panel in panels for line in panel)
        across = max((columns + 4) // (widest + 4), 1)
        bands = (side_by_side(panels[n : n + across]) for n in range(0, len(panels), across))
        return [line for band in bands for line in ("", *band)][1:]

    def _panel(self, name: str, example: RunExample, time: int | None) -> list[str]:
        yields = example.yields
        if time is not None:
            yields = yields[: time + 1]
        if example.landscape or not yields[-1]:
            return [name, *draw(replace(example, yields=yields, bad_yield=None, tallies=[]))]
        board = _best(yields[-1]).state
        caption = f"step {len(yields) - 1:,}: {count(attacking_pairs(board), 'attack')}"
        return [name[:PANEL], *RunExample(boards=[queens_board(board, caption)]).picture()]
