"""What `grader run` does with searches: it races them on a graph or in a maze."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from grader.authoring import (
    Animation,
    Attempt,
    Counterexample,
    Demo,
    Input,
    Options,
    Trial,
    around,
    draw,
    listed,
    one_line,
    wrapped,
)
from grader.search.common.spaces import label
from grader.search.graph_search import ELECTIVES
from grader.search.graph_search.figures import SearchExample
from grader.search.graph_search.maze_race import maze_race
from grader.search.graph_search.puzzles import PuzzleAnimation, PuzzleExample
from grader.search.graph_search.setting import FOR_PUZZLES, Setting, completed, find, heuristic_for
from grader.search.graph_search.trials import TREE, try_search
from grader.search.graph_search.worker import SEARCHES
from grader.worlds.position import COSTS

ALGORITHMS = {
    **{n: n for n in (*SEARCHES, *ELECTIVES)},
    **{v: k for k, v in SEARCHES.items()},
    "a*": "astar",
}


def _cell(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if match := re.fullmatch(r"[(\[ ]*(\d{1,9})[, ]+(\d{1,9})[)\] ]*", text):
        return int(match[1]), int(match[2])
    raise click.BadParameter("Write it as X,Y, such as 1,1.")


class SearchDemo(Demo):
    help = """A search runs on a layout's name, a .lay file, a YAML graph, or `puzzle`.

    \b
      grader run hedges -a bfs -a astar --animate
      grader run puzzle -H misplaced_tiles -H manhattan_distance
    """
    inputs = ("puzzle",)
    options = (
        click.Option(
            ["-a", "--algorithm", "searches"],
            multiple=True,
            help="dfs, bfs, ucs, greedy, astar, all, tree_search, tree_search:STRATEGY, "
            f"{', '.join(ELECTIVES)}, a function of search.py, or FILE.NAME. May be repeated.",
        ),
        click.Option(
            ["-H", "--heuristic", "heuristics"],
            multiple=True,
            help="zero, manhattan, euclidean, mine, or a function of heuristics.py. May be repeated.",
        ),
        click.Option(
            ["-p", "--problem"],
            type=click.Choice(["position", "food", "corners"], case_sensitive=False),
            help="On a layout.",
        ),
        click.Option(["--goal"], metavar="X,Y", callback=_cell, help="The cell to walk to."),
        click.Option(
            ["--costs"],
            type=click.Choice([*COSTS], case_sensitive=False),
            help="What a step costs on the way there.",
        ),
    )
    limits = (
        click.Option(
            ["--max-expansions"],
            type=click.IntRange(1, 10**6),
            default=100_000,
            help="Of a search: 100000.",
        ),
        click.Option(["--weight"], type=click.FloatRange(1, 1000), help="Of weighted_astar: 2."),
    )

    def attempts(self, given: Input, options: Options) -> Sequence[Attempt]:
        if not (setting := find(given)):
            return []
        setting = completed(setting, **{key: options[key] for key in ("problem", "goal", "costs")})
        setting = setting._replace(weight=options.get("weight") or setting.weight)
        searches = listed(options["searches"])
        heuristics = listed(options["heuristics"])
        return _searches(setting, searches, heuristics, options["max_expansions"])

    def suggestions(self, given: Input) -> dict[str, list[str]]:
        """A search that walks to one cell can be watched in each maze that has a single dot."""
        if getattr(given.case, "kind", "") not in ("search", *ELECTIVES):
            return {}
        algorithm = getattr(given.case, "algorithm", None) or getattr(given.case, "kind", "")
        search = getattr(given.case, "function", "") or algorithm
        if ALGORITHMS.get(search.removeprefix("search.")) != algorithm:
            return {}
        paths = [path for folder in given.layouts for path in sorted(folder.glob("*.lay"))]
        return {path.stem: ["-a", algorithm] for path in paths if _has_one_dot(path)}

    def picture(self, trials: Sequence[Trial], columns: int) -> list[str] | None:
        runs = _examples(trials)
        animation = self.animation(trials)
        if animation and len(trials) == 1:
            return animation.frame(columns) + _details(runs[0][1])
        if animation:
            return animation.frame(columns)
        if len(runs) < 2:
            return None
        lines = SearchExample(input=runs[0][1].input).picture()
        for name, example in runs:
            order = around([label(step.state) for step in example.trace], example.bad_step)
            actions = "None"
            if example.plan is not None:
                actions = around(example.plan, example.bad_action, 8)
            lines += ["", name, f"  Order: {order}", f"  Plan:  {actions}"]
        return [*map(one_line, lines)]

    def animation(self, trials: Sequence[Trial]) -> Animation | None:
        if puzzles := [(n, e) for n, e in _examples(trials) if isinstance(e, PuzzleExample)]:
            return PuzzleAnimation(puzzles)
        runs = [(name, example) for name, example in _examples(trials) if "layout" in example.input]
        if not runs:
            return None
        return maze_race(runs)

    def narration(self, trial: Trial) -> Iterator[str]:
        for _, example in _examples([trial]):
            yield from example.narration()


def _has_one_dot(layout: Path) -> bool:
    return layout.read_bytes().count(b".") == 1


def _examples(trials: Sequence[Trial]) -> list[tuple[str, SearchExample]]:
    return [
        (n, e) for n, outcome in trials if isinstance(e := outcome.counterexample, SearchExample)
    ]


def _details(example: SearchExample) -> list[str]:
    """Write the tables and the plan that follow the drawing of a single search."""
    lines = []
    if tables := draw(Counterexample(figures=example.figures)):
        lines += ["", *tables]
    if example.plan and "layout" in example.input:
        lines += ["", *wrapped(f"Plan: {around(example.plan, example.bad_action, 8)}")]
    return lines


def _searches(
    setting: Setting, names: list[str], heuristics: list[str], most: int
) -> list[Attempt]:
    """Make an attempt for each search, with each heuristic if the search uses one."""
    heuristics = [heuristic_for(setting, name) for name in heuristics]
    searches = _chosen(setting, names, informed=bool(heuristics))
    blind = {prefix + name for prefix in ("", TREE) for name in ("dfs", "bfs", "ucs")}
    blind |= {"ids", "bidirectional"}
    if heuristics and set(searches) <= blind:
        raise click.UsageError(f"{searches[0]} uses no heuristic. Add -a astar or -a greedy.")
    if not heuristics and setting.sliding:
        heuristics = list(FOR_PUZZLES)
    elif not heuristics:
        heuristics = [setting.heuristic]
    attempts: list[Attempt] = []
    for search in dict.fromkeys(searches):
        attempt = partial(_runner(search), setting=setting, search=search, budget=most)
        if search in blind:
            attempts.append(partial(attempt, heuristic="zero"))
        else:
            attempts += [partial(attempt, heuristic=name) for name in dict.fromkeys(heuristics)]
    return attempts


def _chosen(setting: Setting, names: list[str], informed: bool) -> list[str]:
    """List the searches that were named, or else the one that suits the input."""
    default = "bfs"
    if informed:
        default = "astar"
    usual = setting.strategy or setting.algorithm or default
    if not names:
        names = [_own_search(setting, usual)]
    searches: list[str] = []
    for name in names:
        if name.lower() == "all":
            searches += SEARCHES
        else:
            searches.append(_search_named(name, usual))
    return searches


def _own_search(setting: Setting, usual: str) -> str:
    if usual in ELECTIVES:
        return usual
    if setting.function:
        return setting.function
    if setting.strategy:
        return "tree_search"
    return usual


def _search_named(name: str, usual_strategy: str) -> str:
    function, _, strategy = name.lower().partition(":")
    if function.removeprefix("search.") != "tree_search":
        return ALGORITHMS.get(name.lower(), name)
    strategy = strategy or usual_strategy
    if ALGORITHMS.get(strategy) not in SEARCHES:
        raise click.UsageError(f"After `tree_search:`, write one of: {', '.join(SEARCHES)}.")
    return TREE + ALGORITHMS[strategy]


def _runner(search: str) -> Callable[..., Trial]:
    if search not in ELECTIVES:
        return try_search
    from grader.search.graph_search.electives.trials import try_elective

    return try_elective
