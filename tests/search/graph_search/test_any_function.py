"""`kind: search` with a `function`: right searches of any style pass, and wrong ones fail."""

import pytest
from support import invoke, write

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.reports.failure import explain

SEARCHES = """
    import heapq, itertools, math

    def best_first(problem, rank, early=False, closes=True):
        ticket, closed = itertools.count(), set()
        heap = [(0, next(ticket), 0, problem.start_state(), [])]
        while heap:
            _, _, g, state, plan = heapq.heappop(heap)
            if problem.is_goal(state):
                return plan
            if closes and state in closed:
                continue
            closed.add(state)
            for to, action, cost in problem.successors(state):
                if early and problem.is_goal(to):
                    return [*plan, action]
                heapq.heappush(heap, (rank(g + cost, to), next(ticket), g + cost, to, [*plan, action]))

    def uniform(problem): return best_first(problem, lambda g, s: g)
    def early(problem): return best_first(problem, lambda g, s: g, early=True)
    def endless(problem): return best_first(problem, lambda g, s: g, closes=False)
    def greedy(problem, h): return best_first(problem, lambda g, s: h(s, problem))
    def weighted(problem, h, weight):
        return best_first(problem, lambda g, s: g + weight * h(s, problem))

    def rounds(problem, h, price=lambda cost: cost, most=math.inf):
        def visit(path, g):
            if (f := g + h(path[-1], problem)) > bound:
                over.append(f)
            elif problem.is_goal(path[-1]):
                return []
            else:
                for to, action, cost in problem.successors(path[-1]):
                    if to not in path and (rest := visit([*path, to], g + price(cost))) is not None:
                        return [action, *rest]
        over = [0]
        while over and min(over) <= most:
            bound, over = min(over), []
            if (plan := visit([problem.start_state()], 0)) is not None:
                return plan

    def lengthening(problem): return rounds(problem, lambda s, p: 0)
    def deepening(problem, most=math.inf): return rounds(problem, lambda s, p: 0, lambda c: 1, most)

    def bellman_ford(problem):
        best, sweeps = {problem.start_state(): (0, [])}, 0
        while (sweeps := sweeps + 1) <= len(best):
            for state, (g, plan) in list(best.items()):
                for to, action, cost in problem.successors(state):
                    if to not in best or g + cost < best[to][0]:
                        best[to] = g + cost, [*plan, action]
        return min((best[s] for s in best if problem.is_goal(s)), default=(0, None))[1]

    def every_path(problem):
        def plans(path, g, plan):
            if problem.is_goal(path[-1]):
                yield g, plan
            for to, action, cost in problem.successors(path[-1]):
                if to not in path:
                    yield from plans([*path, to], g + cost, [*plan, action])
        return min(plans([problem.start_state()], 0, []), default=(0, None))[1]

    def guess(problem): return ["G->A", "A->S"]
    def backwards(problem): return (plan := uniform(problem)) and plan[::-1]
"""
MANY = "generate: {count: 60}"
BACK = "graph: {start: G, goals: [S], undirected: true, edges: [[S, A], [A, G]]}"
INFORMED = f"informed: true\n{MANY}"
CASES = [
    ("uniform", BACK, None),
    ("uniform", f"algorithm: ucs\n{MANY}", None),
    ("lengthening", MANY, None),
    ("bellman_ford", MANY, None),
    ("every_path", MANY, None),
    ("rounds", INFORMED, None),
    ("rounds", f"finds: fewest_actions\n{INFORMED}", None),
    ("rounds", "informed: true\ngenerate: {count: 40, reopening: true}", None),
    ("deepening", f"finds: fewest_actions\n{MANY}", None),
    ("deepening", "finds: fewest_actions\nlayout: |\n  %%%%%\n  %P  %\n  %  .%\n  %%%%%", None),
    ("greedy", f"finds: legal\n{INFORMED}", None),
    ("weighted", f"finds: {{within: 2}}\narguments: [2]\n{INFORMED}", None),
    ("weighted", f"finds: {{within: 2}}\narguments: {{weight: 2.1}}\n{INFORMED}", "too_costly"),
    ("bellman_ford", f"algorithm: ucs\n{MANY}", "order past_goal"),
    ("uniform", f"finds: fewest_actions\n{MANY}", "not_optimal"),
    ("deepening", f"finds: legal\narguments: [50]\n{MANY}", "missed_goal gave_up"),
    ("early", MANY, "not_optimal"),
    ("endless", MANY, "budget"),
    ("backwards", MANY, "illegal_action misses_goal"),
    ("guess", BACK, "not_expanded"),
]


def course_of(folder, cases, settings=""):
    files = {f"q/{n:02}.yaml": f"kind: search\n{keys}\n" for n, keys in enumerate(cases)}
    return write(folder, {**files, "course.yaml": settings + "questions: [{id: q, points: 1}]"})


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("searches")
    course = course_of(folder / "course", [f"function: mine.{f}\n{keys}" for f, keys, _ in CASES])
    work = write(folder / "work", {"mine.py": SEARCHES})
    return grade(work, open_course(course)).cases, work, course


@pytest.mark.parametrize("n", range(len(CASES)))
def test_the_verdict_on_each_search(graded, n):
    case, (function, _, rules) = graded[0][n], CASES[n]
    assert case.functions == [f"mine.{function}"]
    assert case.rule in rules.split() if rules else case.status == "passed", case.message


def test_a_failure_is_shrunk_drawn_and_diagnosed(graded):
    early, endless = graded[0][16:18]
    assert len(early.counterexample.input["graph"]["nodes"]) <= 3
    assert early.counterexample.input["function"] == "mine.early"
    assert "your plan" in str(explain(early))
    assert early.diagnosis.id == "goal_on_generation"
    assert endless.diagnosis.id == "no_closed_set"


def test_run_uses_the_function_of_the_case(graded):
    _, work, course = graded
    done = invoke("run", "q/00", work, "--course", course)
    assert done.status == 0 and "mine.uniform" in done.out and "G->A" in done.out


def test_a_cs188_search_has_the_name_that_the_course_gives_it(tmp_path):
    theirs = SEARCHES.replace("start_state", "getStartState").replace("is_goal", "isGoalState")
    files = {"search.py": theirs.replace(".successors", ".getSuccessors"), "searchAgents.py": ""}
    keys = f"function: search.weighted\nfinds: {{within: 2}}\narguments: {{weight: 2}}\n{INFORMED}"
    course = course_of(tmp_path / "course", [keys], "interface: cs188\n")
    assert grade(write(tmp_path / "work", files), open_course(course)).score == 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (MANY, "no `algorithm`"),
        (f"function: mine\n{MANY}", "as in stats.median"),
        (f"algorithm: dfs\nfinds: cheapest\n{MANY}", "does not always find"),
        (f"function: a.b\nfinds: {{within: 0.5}}\n{MANY}", "1 or more"),
    ],
)
def test_a_bad_case_names_its_fix(tmp_path, keys, message):
    with pytest.raises(CourseError, match=message):
        grade(tmp_path, open_course(course_of(tmp_path / "course", [keys])))
