"""What a function is judged on: arguments, floats, prints, files, exceptions and judges."""

import shutil

import pytest
from support import ROOT, invoke, write
from sweeps import few

from grader.assignment import grade, job_for, open_course
from grader.course.errors import CourseError
from grader.grading.recording import recordings
from grader.grading.selection import select

INPUTS = """
    def lists(random):
        return ([random.randint(-9, 9) for _ in range(random.randint(1, 6))],)

    def tenths(random):
        return ([random.randint(-3, 3) / 10 for _ in range(random.randint(1, 6))],)

    def text(got, expected):
        return got == expected or "1 must come before 0"

    def always_text(got, expected):
        return "1 must come before 0"

    def forgets(got, expected):
        got == expected

    def half_forgets(got, expected):
        assert got is not None
        if got == expected:
            return True

    def _need(condition, reason):
        assert condition, reason

    def asserts(got, expected):
        _need(sorted(got) == sorted(expected), "Some number is lost.")

    def smallest_first(got, expected):
        return sorted(got) == sorted(expected) and got[0] == min(got)
"""
LISTS = "generate: {count: 12, from: inputs.lists}"
TENTHS = "generate: {count: 60, from: inputs.tenths}"
IMPORTS = "import math, os, statistics, sys\n"
SORTS = "xs.sort(); return xs"
MOVES = "return [xs.pop(xs.index(min(xs))) for _ in xs[:]]"
REFUSES = "if len(xs) < 2: raise ValueError\n    return 1"
SAVES = "open('out.txt', 'a').write(f'{xs}\\n')"


def module(body):
    return f"{IMPORTS}def f(xs):\n    {body}\n"


def course_of(folder, solution, *cases):
    files = {"course.yaml": "questions: [{id: q, points: 1}]", "inputs.py": INPUTS}
    for n, keys in enumerate(cases):
        files[f"q/case{n}.yaml"] = f"kind: function\nfunction: m.f\n{keys}"
    return write(folder / "course", files | {"reference/m.py": module(solution)})


def outcome(folder, course, body, **options):
    """The first case that does not pass, or else the last."""
    work = write(folder / "work", {"m.py": module(body)})
    cases = grade(work, course, **options).cases
    return next((case for case in cases if case.status != "passed"), cases[-1])


CONTRACTS = {
    "changes and returns": (SORTS, LISTS, {MOVES: None, "return xs": "wrong_value"}),
    "never changes": ("return sorted(xs)", LISTS, {SORTS: "changed_argument"}),
    "may change": (
        "return sorted(xs)",
        f"{LISTS}\nmay_change_arguments: true",
        {MOVES: None, "ys = sorted(xs); xs.append(xs); return ys": None},
    ),
    "changes and returns None": (
        "xs.sort()",
        LISTS,
        {"xs[:] = sorted(xs)": None, "pass": "wrong_change"},
    ),
    "in place": (SORTS, f"{LISTS}\nin_place: true", {"return sorted(xs)": "wrong_change"}),
    "changes, then raises": (
        REFUSES,
        LISTS,
        {
            REFUSES: None,
            "if len(xs) < 2: xs.pop(); raise ValueError\n    return 1": "changed_argument",
        },
    ),
    "mean": (
        "return {'mean': [sum(xs) / len(xs)]}",
        TENTHS,
        {
            "return {'mean': [statistics.mean(xs)]}": None,
            "return {'mean': [round(sum(xs) / len(xs), 6)]}": "wrong_value",
        },
    ),
    "variance": (
        "return sum((x - sum(xs) / len(xs)) ** 2 for x in xs) / len(xs)",
        'calls: ["[0.1, 0.1, 0.1]"]',
        {"return statistics.pvariance(xs)": None, "return 1e-12": "wrong_value"},
    ),
    "always cancels": (
        "return sum(1000 * x - sum(xs) * 1000 / len(xs) for x in xs)",
        TENTHS,
        {
            "return math.fsum(1000 * (x - statistics.mean(xs)) for x in xs)": None,
            "return math.fsum(1000 * (x - round(sum(xs) / len(xs), 9)) for x in xs)": "wrong_value",
            "return 1e-9": "wrong_value",
        },
    ),
    "a share of large ints": (
        "return xs.count(xs[0]) / len(xs)",
        'calls: ["[10000000, 10000000, 5]"]',
        {"return 0.6667": "wrong_value"},
    ),
    "cancelled ints": (
        "return math.cos(math.radians(xs)) * 1000",
        'calls: ["90"]',
        {"return 0": None},
    ),
    "tiny": ("return 1 / xs**2", 'calls: ["1000000"]', {"return 0": "wrong_value"}),
    "tiny beside large": (
        "return [1e6, 0.0, 1e-12]",
        'calls: ["1"]',
        {"return [1e6, 0.0, 0.0]": "wrong_value"},
    ),
    "tiny product": (
        "return math.prod(xs)",
        'calls: ["[1e-8, 1e-8]"]',
        {"return 0": "wrong_value"},
    ),
    "counts down to 0": (
        "while xs != 0: xs -= 1\n    return 0.0",
        'calls: ["3"]',
        {"return 0": None},
    ),
    "exact": (
        "return sum(xs) / len(xs)",
        'calls: ["[0.1, 0.1, 0.1]"]\ncompare: exact',
        {"return 0.1 + 1e-15": "wrong_value"},
    ),
    "whole numbers": (
        "return 3**xs",
        'calls: ["2", "40"]',
        {"return 3.0**xs": "wrong_value", "return 3**xs + (xs > 2)": "wrong_value"},
    ),
    "only prints": (
        "for x in xs: print(x)",
        LISTS,
        {
            "sys.stdout.write(' \\n'.join(map(str, xs))); print(0, file=sys.stderr)": None,
            "pass": "wrong_output",
            "print(*xs)": "wrong_output",
            "return str(xs[0])": "wrong_output",
            "for x in xs: print(x)\n    print()": "wrong_output",
        },
    ),
    "prints a float": (
        "print('mean', sum(xs) / len(xs))",
        TENTHS,
        {"print('mean', statistics.mean(xs))": None, "print('mean', 0.0)": "wrong_output"},
    ),
    "debug prints": ("print(xs); return 1", LISTS, {"print('here' * 9999); return 1": None}),
    "prints on a miss": (
        "return 1 if 1 in xs else print('no')",
        LISTS,
        {"return 1 if 1 in xs else None": None},
    ),
    "prints: true": ("print(xs); return 1", f"{LISTS}\nprints: true", {"return 1": "wrong_output"}),
    "only writes": (
        SAVES,
        LISTS,
        {
            "open('log', 'w'); open('t', 'w').write(str(xs)); os.replace('t', 'out.txt')": None,
            "pass": "wrong_file",
            SAVES.replace("{xs}", "{xs[:3]}"): "wrong_file",
        },
    ),
    "writes at times": (f"if len(xs) > 1: {SAVES}", LISTS, {SAVES: "wrong_file"}),
    "writes bytes in a folder": (
        "os.mkdir('d'); open('d/b', 'wb').write(b'\\0 \\n'); return 1",
        LISTS,
        {"os.mkdir('d'); open('d/b', 'wb').write(b'\\0\\n'); return 1": "wrong_file"},
    ),
    "listed exception": (
        "return xs[1]",
        f"{LISTS}\nraises: [LookupError]",
        {"return dict(enumerate(xs))[1]": None, "return xs[1 % len(xs)]": "no_exception"},
    ),
    "a raise of several lines": (
        "raise AssertionError(\n str(xs),\n )",
        'calls: ["1"]',
        {"assert False": None},
    ),
    "a slip is no Exception": (
        REFUSES.replace("ValueError", "Exception"),
        LISTS,
        {REFUSES: None, REFUSES.replace("ValueError", "Typo"): "wrong_exception"},
    ),
    "judge of a changed argument": (
        "xs.sort()",
        f"{LISTS}\ncompare: {{with: inputs.smallest_first}}",
        {"xs.insert(0, xs.pop(xs.index(min(xs))))": None, "pass": "wrong_change"},
    ),
}


@pytest.mark.parametrize(
    "name",
    few(
        CONTRACTS,
        "changes and returns",
        "never changes",
        "changes and returns None",
        "changes, then raises",
        "mean",
        "tiny",
        "whole numbers",
        "only prints",
        "debug prints",
        "only writes",
        "listed exception",
    ),
)
def test_the_contract_with_solutions_and_with_recordings(tmp_path, name):
    solution, keys, rules = CONTRACTS[name]
    folder = course_of(tmp_path, solution, keys)
    course = open_course(folder)
    assert {body: outcome(tmp_path, course, body).rule for body in rules} == rules
    course = without_solutions(folder)
    assert {body: outcome(tmp_path, course, body).rule for body in rules} == rules


def without_solutions(folder):
    course = open_course(folder)
    job = job_for(folder / "reference", course)
    assert not list(recordings(job, select(course), rewrite=True))
    shutil.rmtree(folder / "reference")
    return open_course(folder)


def test_one_contract_serves_every_case_seed_and_copy(tmp_path):
    """Only the hidden case shows that the solution changes its argument."""
    folder = course_of(tmp_path, SORTS, 'calls: ["[1, 2]"]', f"{LISTS}\nhidden: true")
    for seed in (1, 2):
        case = outcome(tmp_path, open_course(folder), MOVES, cases=["q/case0"], seed=seed)
        assert case.status == "passed"
    assert invoke("handout", tmp_path / "out", "--course", folder).status == 0
    assert "It may change its arguments." in (tmp_path / "out/student/m.py").read_text()
    handout = open_course(tmp_path / "out/test_cases/course.yaml")
    assert outcome(tmp_path, handout, MOVES).status == "passed"


def test_a_key_of_one_case_holds_for_the_others(tmp_path):
    cases = 'calls: ["[2, 1]"]', 'calls: ["[3]"]\nmay_change_arguments: true'
    course = open_course(course_of(tmp_path, "return sorted(xs)", *cases))
    assert outcome(tmp_path, course, SORTS, cases=["q/case0"]).status == "passed"


@pytest.mark.parametrize(
    ("solution", "keys", "words"),
    [
        ("return xs[1]", LISTS, r"m.py, line 3: IndexError.*`raises: \[IndexError\]`"),
        ("return input()", 'calls: ["1"]', "line 3: EOFError"),
        ("return statistics.mean(xs)", 'calls: ["[]"]', "StatisticsError.*no `raise`"),
        (
            "open('d', 'wb').write(b'SQLite format 3\\0'); return 0",
            LISTS,
            "database",
        ),
        ("if True: assert xs", 'calls: ["0"]', "AssertionError.*no `raise`"),
        ("return xs[1]", 'calls: ["[]"]\nraises: [KeyError]', "IndexError"),
        ("print('x' * 2_000_000)", 'calls: ["1"]', "more than 1,000,000 bytes"),
        ("return xs", "calls: ['1']\nraises: [Index Error]", "not the name of an exception"),
        ("return xs", "calls: ['1']\ncompare: {with: inputs.text}", "returns '1 must come"),
        ("return 0", "calls: ['1']\ncompare: {with: inputs.always_text}", "returns '1 must come"),
        ("return 0", "calls: ['1']\ncompare: {with: inputs.forgets}", "returns None"),
        ("return xs", "calls: ['1']\ncompare: {with: inputs.half_forgets}", "returns None"),
    ],
)
def test_a_fault_of_the_course_gives_no_grade(tmp_path, solution, keys, words):
    body = "return 0"
    if solution.startswith("print"):
        body = solution
    with pytest.raises(CourseError, match=words):
        outcome(tmp_path, open_course(course_of(tmp_path, solution, keys)), body)


def test_a_failure_says_only_what_the_judge_said(tmp_path):
    keys = "calls: ['[1, 2]']\ncompare: {with: inputs.asserts}"
    course = open_course(course_of(tmp_path, "return set(xs)", keys))
    assert outcome(tmp_path, course, "return (2, 1)").status == "passed"
    message = outcome(tmp_path, course, "return (2,)").message
    assert message == "f returns (2,), which is not a right result. Some number is lost."


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (
            "'word ' * 200 + 'a, b'",
            "'word ' * 200 + 'a b'",
            "index 1,001: yours has ...'ord word word a b'",
        ),
        ("math.factorial(3000)", "math.factorial(3000) + 1", "first differ at digit 9,131"),
        ("'caf\\xe9'", "'cafe\\u0301'", "U+0301 COMBINING ACUTE ACCENT, and not U+00E9"),
    ],
)
def test_the_message_shows_the_first_difference(tmp_path, right, wrong, words):
    course = open_course(course_of(tmp_path, f"return {right}", "calls: ['1']"))
    assert words in outcome(tmp_path, course, f"return {wrong}").message


def test_a_print_to_a_stream_that_was_bound_on_import_counts(tmp_path):
    course = open_course(course_of(tmp_path, "print(xs)", LISTS))
    body = "out.write(f'{xs}\\n')\nout = sys.stdout\nprint('loaded')"
    assert outcome(tmp_path, course, body).status == "passed"
    assert outcome(tmp_path, course, body, debug=True).status == "passed"


@pytest.mark.parametrize("mode", ["w", "a"])
def test_a_file_from_the_students_own_runs_costs_nothing(tmp_path, mode):
    body = f"os.makedirs('d', exist_ok=True); print(xs, file=open('d/out', '{mode}'))"
    course = open_course(course_of(tmp_path, body, "calls: ['1']"))
    write(tmp_path / "work", {"d/out": "1\n"})
    assert outcome(tmp_path, course, body).status == "passed"
    assert outcome(tmp_path, course, "pass").rule == "wrong_file"


def test_a_given_file_must_be_added_to_and_not_replaced(tmp_path):
    folder = course_of(tmp_path, SAVES, LISTS)
    settings = "given: [out.txt]\nquestions: [{id: q, points: 1}]"
    course = open_course(write(folder, {"course.yaml": settings, "reference/out.txt": "start\n"}))
    rewrites = "old = open('out.txt').read(); open('out.txt', 'w').write(f'{old}{xs}')"
    assert outcome(tmp_path, course, rewrites).status == "passed"
    assert outcome(tmp_path, course, SAVES.replace("'a'", "'w'")).rule == "wrong_file"


V2 = ROOT / "tests/fixtures/v2"


@pytest.mark.parametrize("copy", ["course/course.yaml", "handout/test_cases/course.yaml"])
def test_released_recordings_still_grade(tmp_path, copy):
    folder = shutil.copytree(V2 / copy.partition("/")[0], tmp_path / copy.partition("/")[0])
    shutil.rmtree(folder / "reference", ignore_errors=True)
    course = open_course(tmp_path / copy)
    work = shutil.copytree(V2 / "course/reference", tmp_path / "work")
    result = grade(work, course, questions=["median", "two_dots"])
    assert [question.score for question in result.questions] == [2, 4]
    solution = (work / "stats.py").read_text()
    for wrong, rule in [
        (solution.replace("= sorted(numbers)", "= numbers; numbers.sort()"), "changed_argument"),
        (solution.replace("ValueError", "KeyError"), "wrong_exception"),
    ]:
        write(work, {"stats.py": wrong})
        assert grade(work, course, cases=["median/examples"]).cases[0].rule == rule


def test_released_recordings_are_still_current(tmp_path):
    folder = shutil.copytree(V2 / "course", tmp_path / "course")
    course = open_course(folder)
    assert not list(recordings(job_for(folder / "reference", course), select(course), False))


@pytest.mark.parametrize("question", ["prints", "slips"])
def test_a_released_recording_that_says_too_little_names_the_command(tmp_path, question):
    folder = shutil.copytree(ROOT / "tests/fixtures/v2-functions", tmp_path / "course")
    work = shutil.move(folder / "reference", tmp_path / "work")
    with pytest.raises(CourseError, match="grader verify --record"):
        grade(work, open_course(folder), questions=[question])
