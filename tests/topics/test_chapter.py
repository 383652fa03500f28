"""The chapter's facts, its case files, its odds, and evidence that cannot be trusted."""

import math
from itertools import combinations, product
from random import Random

import pytest
from chapter_programs import FILES, submit
from grader.rules import genes, puzzles, rates, sizes
from grader.rules.games import moves_to_win
from support import ROOT, default_course, small_course

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.grading.selection import select
from grader.record import Counterexample, Moment, Tally
from grader.reports.pictures import draw
from grader.worlds.game import opening, play
from grader.worlds.maze import Maze
from grader.worlds.puzzle import Puzzle


def corridor(row):
    return Maze(f"{'%' * (len(row) + 2)}\n%{row}%\n{'%' * (len(row) + 2)}")


def test_stubs_earn_nothing():
    result = grade(ROOT / "student", default_course(), questions=[*FILES])
    assert result.score == 0
    assert {case.status for case in result.cases} == {"not_implemented"}


def test_state_space_of_the_chapter():
    world = {"positions": 120, "headings": 4, "ghosts": [12, 12], "dots": 30, "capsules": 0}
    counts = [sizes.combinations(sizes.ranges(world), parts) for parts in sizes.KEPT.values()]
    assert counts == [74_217_034_874_880, 120, 128_849_018_880]


def test_fitness_of_the_chapter_and_of_random_boards():
    assert [*map(genes.peaceful, (24748552, 32752411, 24415124, 32543213))] == [24, 23, 20, 11]
    random = Random(0)
    for rows in (random.choices(range(1, 9), k=8) for _ in range(200)):
        calm = [abs(rows[a] - rows[b]) not in (0, b - a) for a, b in combinations(range(8), 2)]
        assert genes.peaceful(int("".join(map(str, rows)))) == sum(calm)


def test_puzzle_values_keep_the_rules_at_every_state():
    puzzle = Puzzle((0, 1, 2, 3, 4, 5), 3)
    costs = puzzles.nearest(puzzle)
    tiles, distance = puzzles.due(puzzle, [*costs]).values()
    assert (len(costs), max(costs.values())) == (360, 21)
    for state, cost in costs.items():
        assert 0 <= tiles[state] <= distance[state] <= cost
        for h, (to, _, _) in product((tiles, distance), puzzle.successors(state)):
            assert h[state] <= 1 + h[to]


def test_eight_puzzle_of_the_chapter():
    puzzle, board = Puzzle(tuple(range(9)), 3), (7, 2, 4, 5, 0, 6, 8, 3, 1)
    assert [table[board] for table in puzzles.due(puzzle, [board]).values()] == [8, 18]
    first, second = (set(puzzles.sample(puzzle, 2000, Random(seed))) for seed in (1, 2))
    assert len(first) == len(second) == 2000 > len(first & second)


@pytest.mark.parametrize(("gap", "fewest"), [(7, 10), (8, math.inf)])
def test_a_capsule_lasts_eight_moves(gap, fewest):
    start = opening(corridor(f"Po{' ' * gap}G."))
    assert moves_to_win(start)[start] == fewest


@pytest.mark.parametrize(("row", "won", "score"), [("PoG.", True, 707), ("P G.", False, -502)])
def test_a_game_is_played_to_its_end(row, won, score):
    *_, last = play(corridor(row), lambda state: "East", None)
    assert (last.state.won, last.state.lost, last.score) == (won, not won, score)


@pytest.mark.parametrize(("trials", "chance"), [(100, 0.5), (500, 0.02), (4000, 0.31)])
def test_exact_chance_of_a_false_alarm_is_within_the_bound(trials, chance):
    def probability(hits):
        logs = hits * math.log(chance) + (trials - hits) * math.log(1 - chance)
        ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
        return math.exp(ways + logs)

    counts = [rates.Count("", "", chance, hits, trials) for hits in range(trials + 1)]
    alarms = sum(probability(c.hits) for c in counts if rates.misfits([c], rates.RISK))
    assert rates.RISK / 1000 < alarms <= rates.RISK


def test_only_too_many_hits_break_an_upper_bound():
    few, many = (rates.Count("", "", 0.5, hits, 100, at_most=True) for hits in (0, 100))
    assert rates.misfits([few, many], rates.RISK) == [many]


def test_a_whole_run_fails_correct_code_as_rarely_as_the_docs_say():
    cases = [item.case for part in select(default_course(), [*FILES]) for item in part.items]
    counted = sum(getattr(case, "trials", 1) > 1 for case in cases)
    assert counted * rates.RISK < 1e-6
    assert f"{counted} such cases" in (ROOT / "docs/chapter.md").read_text(encoding="utf-8")


def test_the_seed_reaches_written_cases():
    [part] = select(default_course(), cases=["annealing/cooling"])
    seeds = [[one.seed for one in part.items[0].case.inputs(seed)] for seed in "aba"]
    assert seeds[0] == seeds[2] != seeds[1]


JUNK = """
from grader.runner.worker.tasks import TASKS

def forge(task):
    import random
    choose = random.Random({seed}).choice

    def spoiled(value):
        if isinstance(value, dict):
            return {{key: spoiled(item) for key, item in value.items()}}
        if isinstance(value, list | tuple) and value and choose(range(4)):
            n = choose(range(len(value)))
            return [*value[:n], spoiled(value[n]), *value[n + 1 :]]
        if isinstance(value, list | tuple):
            return choose([[], value[1:], [*value, *value]])
        return choose([0, -1, 99, 11111111, 10**30, "nan", "Z", "1\\n", None])

    return lambda *arguments, **keys: spoiled(task(*arguments, **keys))

if not hasattr(TASKS["act"], "forged"):
    TASKS.update({{name: forge(task) for name, task in TASKS.items()}})
    TASKS["act"].forged = True
"""


@pytest.mark.parametrize("question", FILES)
def test_forged_evidence_is_never_the_graders_fault(question, tmp_path):
    folder = submit(tmp_path / "work", question, JUNK.format(seed=0))
    result = grade(folder, default_course(), questions=[question])
    assert [case.message for case in result.cases if case.status == "grader_error"] == []
    assert result.score == 0


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return start", "must be a generator"),
        ("yield start; yield 'top'", "'top' (of type str), which is not a state"),
        ("yield from ()", "Nothing is yielded"),
        ("while True: yield start", "does not end"),
        ("while True: landscape.neighbours(start)", "does not end"),
    ],
)
def test_a_broken_generator_fails_its_own_case(body, says, tmp_path):
    code = f"def simulated_annealing(landscape, start, schedule, random):\n    {body}"
    folder = submit(tmp_path / "work", "annealing", code)
    bad, good = grade(folder, default_course(), cases=["annealing/frozen", "beam/one_pool"]).cases
    assert (bad.status, good.status) == ("failed", "passed")
    assert says in bad.message


LINE = "values: [1, 2, 3], starts: [0]"
LOOP = "graph: {start: S, goals: [G], edges: [[S, A], [A, S], [A, G]]}"


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        (f"tree_search, strategy: dfs, {LOOP}", "circle for ever"),
        (f"tree_search, {LOOP}", "no `strategy`"),
        ("state_space", "either a `world` or `generate`"),
        ("puzzle, goal: 012346, width: 3", "each once"),
        ("puzzle, goal: 012345, width: 4", "two or more rows"),
        ("dominance, heuristics: [[1, 2], [1]]", "one value for every state"),
        ("agent, agent: planning, layout: arcade", "too many to plan in"),
        ("agent, agent: reflex", "no `layout`"),
        ("annealing, values: [1, 2], starts: [2]", "2 is not a state"),
        ("annealing, queens: 8, starts: [12345679]", "12345679 is not a state"),
        (f"annealing, {LINE}, temperatures: [0.001]", "Raise it"),
        (f"annealing, {LINE}, generate: {{count: 3}}", "has no effect"),
        (f"hill_climbing, function: stochastic_hill_climbing, {LINE}, sideways: 2", "no effect"),
        ("beam, function: stochastic_beam_search, values: [0, 1], starts: [0]", "above 0"),
        ("beam, function: local_beam_search, values: [0, 1], starts: [0, 0]", "twice"),
        ("genetic, function: select, boards: [11111111], fitnesses: [1, 2]", "takes 2"),
        ("genetic, function: fitness, boards: [1234]", "not a board"),
    ],
)
def test_a_bad_case_names_its_fix(keys, says, tmp_path):
    settings = f"layouts: {(ROOT / 'layouts').as_posix()}"
    course = open_course(small_course(tmp_path, {"q/case": f"{{kind: {keys}}}"}, settings))
    with pytest.raises(CourseError, match=says):
        select(course)


def test_pictures_of_a_game_and_of_counts():
    game = [Moment((1, 1), [(3, 1)], [], [(2, 1)], 0, 0)]
    game.append(Moment((2, 1), [(3, 1)], [], [(2, 1)], 0, -501, "East"))
    lines = draw(Counterexample({"layout": str(corridor("PG."))}, game=game))
    assert [line.split("   ")[0] for line in lines[:4]] == ["%%%%%", "%PG.%", "%%%%%", "start"]
    assert lines[1].endswith("% X.%")
    lines = draw(Counterexample(tallies=[Tally("it stays", 4000, 1200.4, 0, bad=True)]))
    assert lines[1].split() == [">>", "it", "stays", "1,200", "0"]
