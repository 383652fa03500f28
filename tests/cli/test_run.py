"""grader run"""

import os
import re
import subprocess
import sys

import pytest
from programs import BY_ID
from support import DETOUR, ROOT, invoke, submission, write

REFERENCE = ROOT / "reference"
GRAPH = "start: S\ngoals: [G]\nedges: [[S, G, 5], [S, A, 1], [A, G, 2]]\n"
ROOM = "%%%%%%\n%.  .%\n% %% %\n%P  .%\n%%%%%%\n"


def rows(done):
    """The last table, by its first column."""
    lines = done.out.rpartition("\n\n")[2].splitlines()[1:]
    return {name: rest for name, *rest in (re.split(r"\s{3,}", line) for line in lines)}


def test_it_draws_the_plan_with_its_cost_and_expansions(tmp_path):
    write(tmp_path, {"l.lay": b"\xef\xbb\xbf%%%%%%\r\n% P  %\r\n%%%%.%\r\n%%%%%%\r\n"})
    done = invoke("run", tmp_path / "l.lay", REFERENCE)
    assert done.status == 0
    assert "%%- P > v %%\n%%%%%%%%. %%" in done.out
    assert "Plan: East, East, South" in done.out
    assert rows(done) == {"bfs": ["3", "3", "4"]}


def test_searches_and_heuristics_go_side_by_side():
    done = invoke("run", "Hedges", REFERENCE, "-a", "ucs,A*", "-H", "zero", "-H", "manhattan")
    table = rows(done)
    assert done.out.split("\n")[0].split() == ["ucs", "astar,", "zero", "astar,", "manhattan"]
    assert table["ucs"] == table["astar, zero"] == ["24", "24", "96"]
    assert table["astar, manhattan"][1] == "24"
    assert int(table["astar, manhattan"][2]) < 96


@pytest.mark.parametrize("problem", ["food", "corners"])
def test_own_heuristic_saves_expansions(tmp_path, problem):
    path = write(tmp_path, {"room.lay": ROOM}) / "room.lay"
    done = invoke("run", path, REFERENCE, "-p", problem, "-a", "bfs", "-a", "astar")
    blind, informed = rows(done)["bfs"], rows(done)[f"astar, {problem}_heuristic"]
    assert (done.status, blind[1], informed[1]) == (0, "7", "7")
    assert int(informed[2]) < int(blind[2])


def test_a_search_is_not_blamed_for_the_states_of_a_corners_problem(tmp_path):
    program = BY_ID["corners/CornersAreFree"]
    done = invoke(
        "run", "courtyard", program.submit(tmp_path / "s"), "-p", "corners", "-a", "astar"
    )
    assert (done.status, list(rows(done))) == (0, ["astar, corners_heuristic"])


def test_a_cs188_heuristic_may_sort_its_state():
    arguments = ["-p", "corners", "-a", "bfs,astar", "--course", "cs188"]
    done = invoke("run", "courtyard", ROOT / "tests/cs188_style", *arguments)
    assert (done.status, len(rows(done))) == (0, 2)
    assert len({cost for _, cost, _ in rows(done).values()}) == 1


def test_functions_of_other_names_on_a_plain_graph(tmp_path):
    search = "def mine(problem, heuristic): return greedy_search(problem, heuristic)"
    heuristics = "def shy(state, problem): return 9 * (state == 'G')"
    work = submission(tmp_path / "s", search=search, heuristics=heuristics)
    path = write(tmp_path, {"g.yml": GRAPH}) / "g.yml"
    done = invoke("run", path, work, "-a", "mine", "-a", "ucs", "-H", "shy")
    assert rows(done) == {"mine, shy": ["1", "5", "2"], "ucs": ["2", "3", "2"]}


def test_a_broken_rule_and_a_crash_spoil_only_their_own_search(tmp_path):
    code = "uniform_cost_search = breadth_first_search\ndepth_first_search = lambda problem: 1 / 0"
    path = write(tmp_path, {"case.yaml": DETOUR}) / "case.yaml"
    done = invoke("run", path, submission(tmp_path / "s", search=code), "-a", "dfs,ucs,astar")
    assert done.status == 1
    assert "CRASHED dfs\n  ZeroDivisionError" in done.out
    assert "FAILED ucs\n  The plan costs 4, but the cheapest (optimal) costs 3." in done.out
    assert rows(done) == {"ucs": ["2", "4", "3"], "astar, zero": ["3", "3", "3"]}


def test_a_maze_full_of_dots_is_searched_until_the_limit(tmp_path):
    layout = "\n".join(["%" * 14, "%P" + "." * 11 + "%", *["%" + "." * 12 + "%"] * 7, "%" * 14])
    path = write(tmp_path, {"full.lay": layout}) / "full.lay"
    done = invoke("run", path, REFERENCE, "--max-expansions", 300)
    assert done.status == 1
    assert "Stopped after 300 expansions" in done.out
    assert rows(done) == {"bfs": ["none", "none", "300"]}


def test_an_agent_plays_a_game(tmp_path):
    path = write(tmp_path, {"room.lay": ROOM}) / "room.lay"
    done = invoke("run", path, REFERENCE, "--agent", "planning")
    assert "Won." in done.out
    assert rows(done) == {"planning_agent": ["7", str(500 + 3 * 10 - 7)]}


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ("hedgs", "Did you mean 'hedges'?"),
        ("hall --goal 0,0", "not an open cell"),
        ("hall -p food -H manhattan", "--problem position"),
        ("hall --agent reflex -a bfs", "do not go together"),
        ("ucs/generated", "no input of its own"),
        ("hidden.yaml", "is hidden"),
        ("typo.yaml", "Undefined node 'H'"),
    ],
)
def test_bad_input_names_the_fix(tmp_path, monkeypatch, arguments, fix):
    write(
        tmp_path, {"hidden.yaml": DETOUR + "hidden: true", "typo.yaml": GRAPH.replace("[G]", "[H]")}
    )
    monkeypatch.chdir(tmp_path)
    done = invoke("run", *arguments.split(), REFERENCE)
    assert (done.status, done.out) == (2, "")
    assert fix in done.err


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_animation_shows_each_moment_and_gives_the_screen_back(tmp_path):
    path = write(tmp_path, {"l.lay": "%%%%%\n%P .%\n%%%%%"}) / "l.lay"
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "grader", "run", path, REFERENCE, "--animate"]
    env = {**os.environ, "NO_COLOR": "1", "TERM": "xterm"}
    subprocess.run(command, stdout=theirs, check=True, env=env)
    os.write(theirs, b"\0")  # One read may return only a part of what came before this.
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 4096)
    for descriptor in (ours, theirs):
        os.close(descriptor)
    frames, _, end = shown.decode().partition("\x1b[?25h\x1b[?1049l")
    assert re.findall("%%([^%]+)%%\x1b", frames) == ["P   . ", "P - . ", "> P . ", "> > P "]
    assert "%%P > . %%" in end


def test_the_help_lists_the_step_costs():
    assert "[unit|stay_east|stay_west]" in invoke("run", "--help").out


def test_a_tree_search_case_runs_tree_search_with_its_strategy():
    done = invoke("run", "tree_search/cycle", REFERENCE, "-a", "tree_search", "-a", "ucs")
    table = rows(done)
    assert done.status == 0
    assert table["tree_search:ucs"][1] == table["ucs"][1]
    assert int(table["tree_search:ucs"][2]) > int(table["ucs"][2])
    assert [*rows(invoke("run", "tree_search/cycle", REFERENCE))] == ["tree_search:ucs"]


def test_two_puzzle_heuristics_race_under_astar(tmp_path):
    done = invoke("run", "puzzle", REFERENCE, "--html", tmp_path / "race.html")
    tiles, distance = (rows(done)[f"astar, {h}"] for h in ("misplaced_tiles", "manhattan_distance"))
    assert (done.status, tiles[:2]) == (0, distance[:2])
    assert int(distance[2].replace(",", "")) < int(tiles[2].replace(",", ""))
    assert (tmp_path / "race.html").read_text(encoding="utf-8").count('"puzzle":') == 2
