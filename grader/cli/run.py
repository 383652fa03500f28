"""grader run"""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from grader.assignment import job_for, open_course
from grader.cli import options
from grader.cli.animate import animate
from grader.cli.output import say, status_line, write_file
from grader.reports.film import Film
from grader.reports.trial import Trial, render
from grader.runner.session import Session
from grader.runner.worker.submission import SEARCHES
from grader.trials.agents import try_agent
from grader.trials.searches import try_search
from grader.trials.setting import Setting, completed, find, heuristic_for
from grader.worlds.position import COSTS

Attempt = Callable[[Session], Trial]
ALGORITHMS = {**{n: n for n in SEARCHES}, **{v: k for k, v in SEARCHES.items()}, "a*": "astar"}
AGENTS = {"reflex": "reflex_agent", "planning": "planning_agent"}
SECONDS, EVIDENCE_MB = 60, 200


def _cell(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if match := re.fullmatch(r"[(\[ ]*(\d{1,9})[, ]+(\d{1,9})[)\] ]*", text):
        return int(match[1]), int(match[2])
    raise click.BadParameter("Write it as X,Y, such as 1,1.")


def _choice(*words: str) -> "click.Choice[str]":
    return click.Choice(words, case_sensitive=False)


@click.command("run")
@click.argument("name", metavar="INPUT")
@options.submission
@click.option(
    "-a",
    "--algorithm",
    "searches",
    multiple=True,
    help="dfs, bfs, ucs, greedy, astar, all, or a function of search.py. May be repeated.",
)
@click.option(
    "-H",
    "--heuristic",
    "heuristics",
    multiple=True,
    help="zero, manhattan, euclidean, mine, or a function of heuristics.py. May be repeated.",
)
@click.option("-p", "--problem", type=_choice("position", "food", "corners"), help="On a layout.")
@click.option("--goal", metavar="X,Y", callback=_cell, help="The cell to walk to.")
@click.option("--costs", type=_choice(*COSTS), help="What a step costs on the way there.")
@click.option(
    "--agent", "agents", multiple=True, help="reflex, planning, or a function of agents.py."
)
@click.option("--ghosts", type=_choice("random", "still"), help="How they move in a game.")
@click.option("--seed", type=int, default=1, help="For the chances in a game.")
@click.option("--max-moves", type=click.IntRange(1, 10_000), default=500, help="Of a game: 500.")
@click.option(
    "--max-expansions", type=click.IntRange(1, 10**6), default=100_000, help="Of a search: 100000."
)
@click.option("--animate", "animated", is_flag=True, help="Play it in the terminal.")
@click.option("--html", type=options.OUTPUT_FILE, help="Write the replay as a page.")
@options.timeout
@options.course
def command(
    name: str,
    submission: Path | None,
    searches: tuple[str, ...],
    heuristics: tuple[str, ...],
    problem: str | None,
    goal: tuple[int, int] | None,
    costs: str | None,
    agents: tuple[str, ...],
    ghosts: str | None,
    seed: int,
    max_moves: int,
    max_expansions: int,
    animated: bool,
    html: Path | None,
    timeout: float | None,
    course_name: str,
) -> None:
    """Try your searches or agents, outside grading.

    INPUT is a layout's name, a .lay file, a YAML graph or case, or a case's id. SUBMISSION is
    ./student by default. For example: grader run hedges -a bfs -a astar --animate
    """
    course = open_course(course_name)
    setting, for_search = find(name, course), any((searches, heuristics, problem, goal, costs))
    if agents or (setting.agent and not for_search):
        if for_search or setting.graph:
            raise click.UsageError("An agent needs a layout, and none of the options of a search.")
        setting = setting._replace(ghosts=ghosts or setting.ghosts)
        names = [AGENTS.get(agent.lower(), agent) for agent in _listed(agents) or [setting.agent]]
        attempts: list[Attempt] = [
            partial(try_agent, setting=setting, agent=agent, seed=seed, moves=max_moves)
            for agent in names
        ]
    else:
        setting = completed(setting, problem=problem, goal=goal, costs=costs)
        attempts = _searches(setting, _listed(searches), _listed(heuristics), max_expansions)
    job = job_for(options.submission_folder(submission), course)
    limits = replace(job.settings.limits, evidence_mb=EVIDENCE_MB)
    with job._replace(settings=replace(job.settings, limits=limits)).session() as session:
        trials = [_tried(attempt, session, timeout or SECONDS) for attempt in attempts]
    _report(Path(name).name, trials, animated, html)
    raise click.exceptions.Exit(int(any(outcome.status != "passed" for _, outcome in trials)))


def _listed(values: tuple[str, ...]) -> list[str]:
    return [word for value in values for word in value.replace(",", " ").split()]


def _searches(
    setting: Setting, names: list[str], heuristics: list[str], most: int
) -> list[Attempt]:
    heuristics = [heuristic_for(setting, name) for name in heuristics]
    names = names or [setting.algorithm or ("astar" if heuristics else "bfs")]
    names = [one for name in names for one in (SEARCHES if name.lower() == "all" else [name])]
    searches = [ALGORITHMS.get(name.lower(), name) for name in names]
    blind = ("dfs", "bfs", "ucs")
    if heuristics and set(searches) <= set(blind):
        raise click.UsageError(f"{searches[0]} uses no heuristic. Add -a astar or -a greedy.")
    pairs = dict.fromkeys(
        (search, "zero" if search in blind else heuristic)
        for search in searches
        for heuristic in heuristics or [setting.heuristic]
    )
    return [
        partial(try_search, setting=setting, search=search, heuristic=heuristic, budget=most)
        for search, heuristic in pairs
    ]


def _tried(attempt: Attempt, session: Session, seconds: float) -> Trial:
    session.begin(seconds, patient=True)
    status_line("Running...")
    try:
        trial = attempt(session)
    finally:
        status_line("")
    if trial.outcome.rule == "missing":
        fix = trial.outcome.message.replace(", as in the stub.", ", or see `grader run --help`.")
        trial.outcome.message = fix
    return trial


def _report(title: str, trials: list[Trial], animated: bool, html: Path | None) -> None:
    if animated:
        animate(trials)
    if (film := Film(trials)).reels:
        say("\n".join(film.frame(shutil.get_terminal_size((100, 40)).columns)) + "\n")
    say(render(trials))
    if html:
        from grader.reports.html.trials import trials_page

        write_file(html, trials_page(title, trials))
