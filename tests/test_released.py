"""A script written against the first release keeps working.

In tests/fixtures/v1, each line of names.txt is a released module and its names. The release wrote
counterexamples.json, and drew its counterexamples as counterexamples.txt has them.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module

import click
import msgspec
import pytest
from grader.checks.base import Breach, Verdict
from grader.checks.heuristic import Subject
from grader.checks.registry import KINDS
from grader.checks.seeded import ask_numbers
from grader.checks.strength import StrengthCheck
from grader.course.graph import Edge, Graph
from grader.reports.film import Film, Reel
from grader.rules import climbs
from grader.rules.search import Review, Run, review
from grader.trials.agents import try_agent
from grader.trials.setting import find
from support import ROOT, default_course

from grader.record import CaseResult, Counterexample, QuestionResult, Result, Step
from grader.reports.html.report import to_html
from grader.reports.json_file import from_json, to_json
from grader.reports.pictures import draw
from grader.reports.trial import Trial
from grader.runner import launch
from grader.runner.connection import Connection, Hello
from grader.runner.session import DEFAULT_ADAPTER, Session
from grader.runner.watchdog import MAX_FILES, Clock, Watchdog
from grader.worlds.maze import Maze

V1 = ROOT / "tests" / "fixtures" / "v1"
GRAPH = Graph("S", ("G",), (Edge("S", "G", 5), Edge("S", "A"), Edge("A", "G"))).completed()
IMPORT_ALL = """
import importlib, sys

for module, *names in map(str.split, sys.stdin):
    loaded = importlib.import_module(module)
    for name in names:
        if not hasattr(loaded, name):
            print(module, name)
"""


@pytest.mark.parametrize("step", [1, -1], ids=["forwards", "backwards"])
def test_every_released_name_imports(step):
    lines = (V1 / "names.txt").read_text(encoding="utf-8").splitlines()[::step]
    if sys.platform != "linux":
        lines = [line for line in lines if not line.startswith("grader.runner.worker.")]
    command = [sys.executable, "-c", IMPORT_ALL]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def without_new_keys(new, old):
    if isinstance(old, dict):
        return {key: without_new_keys(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [without_new_keys(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_a_stored_result_gives_back_every_key():
    stored = (V1 / "counterexamples.json").read_bytes()
    before, after = json.loads(stored), json.loads(to_json(from_json(stored)))
    assert without_new_keys(after, before) == before


def test_stored_counterexamples_are_drawn_as_before():
    cases = from_json((V1 / "counterexamples.json").read_bytes()).cases
    drawings = (V1 / "counterexamples.txt").read_text(encoding="utf-8").split("== ")[1:]
    for case, drawing in zip(cases, drawings, strict=True):
        before, now = drawing.splitlines(), [case.id, *draw(case.counterexample)]
        if case.counterexample.tallies:  # A table may space its columns in another way.
            before, now = ([line.split() for line in lines] for lines in (before, now))
        assert now == before


def test_a_counterexample_built_by_hand_is_drawn_and_put_on_a_page():
    example = Counterexample(
        input={"layout": "%%%%%\n%P .%\n%%%%%"},
        trace=[Step((1, 1), [((2, 1), 1)])],
        plan=["East"],
        path=[(1, 1), (2, 1)],
        facts=[("Colour", "mauve")],
    )
    lines = draw(example)
    assert lines[0].endswith("%%%%%") and lines[-1].split() == ["Colour:", "mauve"]
    assert any("East" in line for line in lines)
    case = CaseResult(id="q/c", kind="search", status="failed", counterexample=example)
    question = QuestionResult(id="q", score=0, max_score=1, cases=[case])
    page = to_html(Result(score=0, max_score=1, questions=[question])).decode()
    assert "mauve" in page and 'class="player"' in page


def test_a_breach_goes_by_its_old_name():
    case = KINDS["search"](kind="search", algorithm="ucs", graph=GRAPH)
    direct = case.space.moves["S"][0][1]
    found = review("ucs", case.space, Run(["S"], [direct]), case.budget)
    assert isinstance(found.breach, Breach) and found.breach.rule == "not_optimal"
    assert Review(breach=found.breach, route=found.route, replay=found.replay, best=2) == found
    assert Verdict.failed(breach=found.breach, example=Counterexample()).rule == "not_optimal"


def test_a_terrain_goes_by_its_old_name():
    case = KINDS["annealing"](kind="annealing", values=(1, 2), starts=(0,))
    rule = climbs.annealing(terrain=case.terrain, start=0, steps=1)
    assert climbs.first_breach([(0,), (1,)], rule) is None
    assert climbs.first_breach([(1,), (0,)], rule)[1].rule == "start"


def test_the_table_of_kinds_has_every_released_kind():
    stored = json.loads((V1 / "counterexamples.json").read_bytes())
    kinds = {case["kind"] for question in stored["questions"] for case in question["cases"]}
    assert {*kinds, "heuristic_strength", "dominance"} <= {*KINDS}
    assert KINDS["search"].__name__ == "SearchCheck"


@pytest.fixture(scope="module")
def session():
    with Session(ROOT / "reference", msgspec.to_builtins(default_course().settings.limits)) as one:
        one.begin(20)
        yield one


def test_a_session_is_asked_by_the_name_of_a_task(session):
    spec = {"graph": msgspec.to_builtins(GRAPH)}
    run = session.ask("search", Run, algorithm="ucs", spec=spec, budget=10, depth=10)
    assert (run.trace, len(run.plan)) == (["S", "A"], 2)
    board = [2, 4, 7, 4, 8, 5, 5, 2]
    assert (
        session.ask("call", int, module="local_search", function="fitness", arguments=[board]) == 24
    )
    assert ask_numbers(session, "fitness", 1, boards=[24748552]) == [24]


def test_an_agent_is_tried_on_a_setting(session):
    setting = find("agents/planning_scared_time", default_course())
    assert setting.agent == "planning"
    assert try_agent(session, setting, "planning_agent", 1, 100).outcome.message == "Won."


def test_an_adapter_that_overrides_a_released_method_is_still_asked():
    from grader.runner.worker.submission import Submission
    from grader.topics.problems.worker import ClosestDot

    class Adapter(Submission):
        def __init__(self):
            pass

        def closest_dot(self, maze):
            return ["East"] * len(maze.food)

    assert ClosestDot("%%%%\n%P.%\n%%%%").answer(Adapter()) == ["East"]


def test_a_name_that_two_modules_had_keeps_both_values():
    from grader.checks import genetic, hill_climbing

    assert (genetic.AFTER_PARTS, hill_climbing.AFTER_PARTS) == (10, 20)


def test_constants_are_used_as_the_release_used_them():
    from grader.checks.heuristic import DIAGNOSES
    from grader.checks.registry import CLASSES
    from grader.reports.film import STYLES
    from grader.rules.chances import NEVER
    from grader.rules.misconceptions import named

    from grader.classroom.times import NAMED_MONTH, TIME, WEEKDAY

    for kind, (module, name) in CLASSES.items():
        assert getattr(import_module(f"grader.checks.{module}"), name) is KINDS[kind]
    assert named(DIAGNOSES["inadmissible"]).id == "overestimates"
    assert NEVER.id == "never_downhill"
    assert click.style("G", **STYLES["G"]) == click.style("G", fg="red", bold=True)
    assert re.match(NAMED_MONTH[0], WEEKDAY.sub("", "Mon, 3rd march"))["month"] == "mar"
    assert TIME.fullmatch("2025-03-04 5:06").groups()[:5] == ("2025", "03", "04", "5", "06")


def setup_for(folder):
    limits = msgspec.to_builtins(default_course().settings.limits)
    return {"folder": str(folder), "adapter": DEFAULT_ADAPTER, "private": [], "limits": limits}


def order(task, *calls):
    return {"number": 0, "task": task, "calls": calls, "reload": True, "seconds": 20, "wall": None}


FITNESS = order("fitness", {"boards": [24748552]}, {"boards": [32752411]})
REPLIES = [{"number": 1, "evidence": [24]}, {"number": 2, "evidence": [23]}]
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="A keeper needs fork.")


def test_a_connection_is_made_from_a_setup_and_cleans_up():
    with tempfile.TemporaryFile() as prints:
        worker = Connection(setup_for(ROOT / "reference"), prints.fileno())
        try:
            assert "seccomp" in worker.greet(Clock(20, 20))
            worker.send(FITNESS)
            assert [json.loads(worker.receive()) for _ in REPLIES] == REPLIES
            worker.send(order("no_such_task", {}))
            assert json.loads(worker.receive())["fault"]["error"] == "KeyError"
            assert os.path.isdir(worker.scratch)
        finally:
            worker.close()
    assert not os.path.exists(worker.scratch)


def by_keeper(files, adapter, scratch):
    keeper = launch.Keeper()
    keeper.start(files, adapter, scratch)
    return keeper


def by_spawning(files, adapter, scratch):
    return launch.Spawned(files, scratch)


@pytest.mark.parametrize(
    "start", [launch.launch, pytest.param(by_keeper, marks=needs_fork), by_spawning]
)
def test_a_worker_converses_on_its_standard_streams(start, tmp_path, session):
    (folder := tmp_path / "submission").mkdir()
    (folder / "spy.py").write_text("import sys\ndef modules(): return [*sys.modules]\n")
    shutil.copy(ROOT / "reference" / "local_search.py", folder)
    scratch = os.path.realpath(tempfile.mkdtemp(dir=tmp_path))
    (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
    with (
        tempfile.TemporaryFile() as prints,
        open(our_out, "wb", buffering=0) as requests,
        open(our_in, "rb") as replies,
    ):

        def ask(message):
            requests.write(json.dumps(message).encode() + b"\n")
            return json.loads(replies.readline())

        process = start([their_in, their_out, prints.fileno()], DEFAULT_ADAPTER, scratch)
        os.close(their_in)
        os.close(their_out)
        try:
            hello = ask({**setup_for(folder), "scratch": scratch, "sites": launch.sites()})
            assert [ask(FITNESS), json.loads(replies.readline())] == REPLIES
            spy = {"module": "spy", "function": "modules", "arguments": []}
            modules = ask(order("call", spy))["evidence"]
        finally:
            process.end()
    assert ask_numbers(session, "fitness", 1, boards=[24748552]) == [24]
    assert hello["protections"] == session.protections
    assert "grader.topics.genetic.worker" in modules
    assert not [name for name in modules if name.endswith(("checks", "rules", ".check"))]
    assert not os.path.exists(scratch)


def test_a_greeting_has_two_fields():
    hello = msgspec.json.decode(b'{"pid": 7, "protections": {"seccomp": true}}', type=Hello)
    assert hello == Hello(7, {"seccomp": True})


def test_a_watchdog_that_is_given_no_limit_on_files_has_the_released_one(tmp_path):
    for n in range(MAX_FILES + 1):
        (tmp_path / str(n)).touch()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        watchdog = Watchdog(process.pid, str(tmp_path), Clock(20, 20), 2**30, processes=0, disk=1)
        watchdog.start()
        watchdog.join(20)
        watchdog.stop()
    assert watchdog.verdict == "disk"


MAZE = "%%%%%\n%P .%\n%%%%%"


def test_a_counterexample_takes_its_fields_in_the_released_order():
    trace = [Step((1, 1), [((2, 1), 1)])]
    example = Counterexample({"layout": MAZE}, False, False, 3, trace, 0, [], ["East"])
    assert (example.trace, example.bad_step, example.plan) == (trace, 0, ["East"])


def test_a_film_shows_its_reels():
    example = Counterexample(
        input={"layout": MAZE, "goal": None, "problem": "food"},
        trace=[Step((1, 1), [((2, 1), 1)])],
        path=[(1, 1), (2, 1), (3, 1)],
    )
    outcome = CaseResult(id="run", kind="run", status="passed", counterexample=example)
    film = Film([Trial("bfs", outcome)])
    [(name, shown, maze)] = film.reels
    assert (name, shown, maze.start, film.steps, film.moves) == ("bfs", example, (1, 1), 1, 2)
    film.reels.append(Reel("ucs", example, Maze(MAZE)))
    lines = [click.unstyle(line).split() for line in film.frame(80)]
    assert (lines[0], lines[2]) == (["bfs", "ucs"], ["%%P", ">", ".", "%%"] * 2)


def test_a_check_that_overrides_accept_is_given_the_strength(session):
    class Counting(StrengthCheck, frozen=True, kw_only=True):
        def accept(self, strength):
            verdict = StrengthCheck.accept(self, strength)
            verdict.notes.append(f"Strength {strength}")
            return verdict

    keys = {"kind": "heuristic_strength", "problem": "food", "layout": MAZE}
    case = msgspec.convert({**keys, "tiers": [{"at_most": 5, "points": 1}]}, Counting)
    verdict = case.judge(session)
    assert (verdict.status, verdict.notes[0]) == ("passed", "Strength 0")
    assert case.accept(strength=100).rule == "trivial"


def test_a_subject_pairs_two_states():
    truth = KINDS["heuristic"](kind="heuristic", problem="food", layout=MAZE).truth
    subject = Subject(truth.table, truth.true_costs, 10)
    assert (subject.table, subject.true_state(42), subject.their_state(42)) == (truth.table, 4, 2)


def test_a_check_words_its_rate_by_the_old_name():
    class Mine(KINDS["hill_climbing"], frozen=True, kw_only=True):
        RATE = "Toss a coin."

    assert Mine.PROBABILITY_RULE == "Toss a coin."
    assert "higher neighbour" in KINDS["hill_climbing"].RATE


def test_a_task_and_an_adapter_take_their_released_keywords():
    from grader.runner.worker.tasks import call

    from grader.runner.worker.submission import Submission

    class Adapter(Submission):
        def __init__(self):
            pass

        def find(self, module, name):
            return lambda *arguments: name

    adapter = Adapter()
    assert call(submission=adapter, module="search", function="f", arguments=[]) == "f"
    assert adapter.closest_dot(maze=Maze(MAZE)) == "path_to_closest_dot"
    assert adapter.food_heuristic(maze=Maze(MAZE))(None) == "food_heuristic"
    assert adapter.corners_heuristic(problem=None)(None) == "corners_heuristic"


def test_the_cs188_adapter_keeps_its_table_and_its_keyword():
    from grader.cs188 import adapter

    assert adapter.SEARCHES["bfs"] == "breadthFirstSearch"
    unloaded = object.__new__(adapter.Submission)
    assert unloaded.identity(state=((1, 2), [3])) == ((1, 2), (3,))


LIMITED_PRINTS = """
import os
from grader.runner.worker.serve import Worker

worker = Worker()
worker.prints.room = 5
print("abc", end="")
worker.prints.write(b"defgh")
os._exit(worker.prints.room)
"""


def test_a_workers_prints_have_the_room_that_they_are_given(tmp_path):
    setup = {**setup_for(ROOT / "reference"), "scratch": str(tmp_path), "sites": launch.sites()}
    done = subprocess.run(
        [sys.executable, "-c", LIMITED_PRINTS],
        input=json.dumps(setup) + "\n",
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "abcde")
