"""The kind `function`: right code in any style passes, and a failure is shrunk within the rules."""

import ast
import shutil

import pytest
from support import invoke, write
from sweeps import swept

from grader.assignment import grade, open_course
from grader.course.errors import CourseError
from grader.reports.failure import explain

INPUTS = """
    def number_lists(random):
        return ([random.randint(-50, 50) for _ in range(random.randint(1, 30))],)

    def sorted_evens(random):
        evens = sorted(2 * random.randint(5, 90) for _ in range(random.randint(3, 25)))
        return evens, random.choice(evens)

    def same_sum(expected, got):
        return sum(got) == sum(expected)

    def broken(random):
        return (random.nothing(),)

    def bare(random):
        return [1]

    def alike(*results):
        return len(set(results)) == 1
"""
MEDIAN = """
    def f(numbers):
        if not numbers:
            raise ValueError("It is empty.")
        ordered, middle = sorted(numbers), len(numbers) // 2
        return (ordered[middle] + ordered[~middle]) / 2
"""
LISTS = "generate: {count: 60, from: inputs.number_lists}\n"
BOTH = LISTS + 'calls: ["[]", "[3, 1, 2]"]\ncompare: {tolerance: 1e-9}\n'


def course_with(folder, keys=BOTH, reference=MEDIAN):
    files = {"course.yaml": "questions: [{id: q, points: 1}]", "inputs.py": INPUTS}
    files |= {"q/case.yaml": f"kind: function\nfunction: stats.f\n{keys}"}
    files |= {
        "reference/stats.py": reference,
        "student/stats.py": "def f(numbers): raise NotImplementedError",
    }
    return write(folder / "course", files)


@pytest.fixture(scope="module")
def median(tmp_path_factory):
    return open_course(course_with(tmp_path_factory.mktemp("median")))


def graded_in(course, folder, code, **options):
    [case] = grade(write(folder / "work", {"stats.py": code}), course, **options).cases
    return case


def graded(folder, code, course, **options):
    return graded_in(open_course(course), folder, code, **options)


def arguments(case):
    [call] = case.counterexample.input["calls"]
    return ast.literal_eval(f"({call},)")


@pytest.mark.parametrize(
    "code",
    [
        "from statistics import median\ndef f(numbers): return median(numbers)",
        "from statistics import median\nfrom fractions import Fraction as F\n"
        "def f(x): print(x); return median(map(F, x))",
        "from statistics import median\ndef f(x): return median(x) * (1 + 1e-12)",
    ],
)
def test_right_code_in_another_style_passes(median, tmp_path, code):
    assert graded_in(median, tmp_path, code).status == "passed"


@pytest.mark.parametrize(
    ("body", "rule", "smallest"),
    [
        ("return sorted(x)[len(x) // 2] if x else median(x)", "wrong_value", ([0, 1], [1, 0])),
        ("x.sort(); return median(x)", "changed_argument", ([1, 0],)),
        ("return median(x) if x else 0", "no_exception", ([],)),
        ("x[0]; return median(x)", "wrong_exception", ([],)),
        ("x[2]; return median(x)", "IndexError", ([0],)),
        ("return type('A', (float,), {'__eq__': lambda *a: True})(99)", "wrong_value", ([0],)),
    ],
)
def test_a_failure_is_named_and_shrunk(median, tmp_path, body, rule, smallest):
    case = graded_in(median, tmp_path, f"from statistics import median\ndef f(x): {body}")
    assert case.rule == rule
    assert arguments(case)[0] in smallest
    assert f"f({arguments(case)[0]})" in explain(case)


def test_shrinking_keeps_the_generators_promises(tmp_path):
    keys = "generate: {count: 100, from: inputs.sorted_evens}"
    course = course_with(tmp_path, keys, "def f(items, item): return items.index(item)")
    last = "def f(items, item): return len(items) - 1 - items[::-1].index(item)"
    assert arguments(graded(tmp_path, last, course)) == ([10, 10, 10], 10)


@pytest.mark.parametrize(
    ("compare", "reference", "right", "wrong"),
    [
        (
            "exact",
            "[1, (2, {3}), {'a': None}]",
            "[1.0, (2, frozenset([3])), {'a': None}]",
            "[1, [2, {3}], {'a': None}]",
        ),
        swept(
            "exact",
            "float('nan'), 10**5000",
            "float('nan'), 10**5000",
            "float('nan'), 10**5000 + 1",
        ),
        ("exact", "(n for n in x)", "list(x)", "tuple(x)"),
        swept("exact", "list(x)", "x[:]", "iter(x)"),
        ("unordered", "[1, 1, 'a', [2]]", "('a', [2], 1, 1)", "[1, 'a', 'a', [2]]"),
        ("{tolerance: 1e-6}", "{'a': [1e12, 0]}", "{'a': [1e12 + 1, 1e-7]}", "{'a': [1e12, 1e-5]}"),
        swept("{tolerance: 1e-6}", "10**12", "10**12", "10**12 + 1"),
        ("{with: inputs.same_sum}", "x", "[6]", "None"),
        swept("{with: inputs.alike}", "1", "1", "2"),
        ("exact", "x.sort()", "x.__setitem__(slice(None), sorted(x))", "None"),
        swept("exact", "x.sort() or x[0]", "min(x)", "x[0]"),
        ("exact\nin_place: true", "x.sort() or x[0]", "x.sort() or 1", "min(x)"),
    ],
)
def test_ways_to_compare(tmp_path, compare, reference, right, wrong):
    keys = f'calls: ["x=[3, 1, 2]"]\ncompare: {compare}'
    course = course_with(tmp_path, keys, f"def f(x): return {reference}")
    statuses = [
        graded(tmp_path, f"def f(x): return {value}", course).status for value in (right, wrong)
    ]
    assert statuses == ["passed", "failed"]


@pytest.mark.parametrize(
    ("keys", "reference", "words"),
    [
        (LISTS.replace("number_lists", "broken"), MEDIAN, "inputs.py, line 13"),
        (LISTS.replace("number_lists", "bare"), MEDIAN, "must return a tuple"),
        (LISTS.replace("number_lists", "number_list"), MEDIAN, "Did you mean 'number_lists'"),
        (LISTS, "def f(x):\n    return 1 / 0", "reference/stats.py, line 2"),
        ('calls: ["1"]', "def f(x):\n    return y", "reference/stats.py, line 2"),
        ('calls: ["1"]', "def f(x:\n", "reference/stats.py, line 1"),
        ('calls: ["1, 2"]', "def f(x): return x", "takes 1 positional argument"),
        ('calls: ["1"]', "def f(x): return object()", "is not a number, a text"),
        ('calls: ["[1, 2"]', MEDIAN, "line 3: This call cannot be read"),
        ('calls: ["abc"]', MEDIAN, "it needs quotes"),
        ('calls: ["date(2026, 13, 1)"]', MEDIAN, "cannot be made. ValueError: month"),
        ("calls: [[1, 2]]", MEDIAN, "in quotes"),
    ],
)
def test_a_fault_of_the_course_is_named(tmp_path, keys, reference, words):
    with pytest.raises(CourseError, match=words):
        graded(tmp_path, "def f(x): return 0", course_with(tmp_path, keys, reference))


def test_a_copy_without_solutions_gives_the_same_verdicts(tmp_path):
    course = course_with(tmp_path, BOTH.replace("count: 60", "count: 8"))
    assert "--record" in invoke("verify", "--course", course, "--seeds", 1).out
    assert invoke("verify", "--course", course, "--record", "--seeds", 1).status == 0
    wrong = "from statistics import median_low as f"
    live = [graded(tmp_path, wrong, course, seed=seed) for seed in (1, 2)]
    write(course, {"reference/stats.py": MEDIAN.replace(") / 2", ") / 3")})
    assert "missing or stale" in invoke("verify", "--course", course, "--seeds", 1).out
    shutil.rmtree(course / "reference")
    (course / "inputs.py").unlink()
    assert graded(tmp_path, "from statistics import median as f", course).status == "passed"
    case = graded(tmp_path, wrong, course, seed=2)
    assert case.rule == live[0].rule == live[1].rule == "wrong_value"
    assert "smallest recorded input" in case.notes[1] and "another seed" in case.notes[0]
    saved = tmp_path / "small.yaml"
    saved.write_text(
        f"question: q\nkind: function\nfunction: stats.f\ncalls: {case.counterexample.input['calls']}"
    )
    assert graded(tmp_path, wrong, course, cases=[str(saved)]).message == case.message


def test_a_new_seed_gives_new_inputs(tmp_path):
    course = open_course(course_with(tmp_path, LISTS))
    work = write(tmp_path / "work", {"stats.py": "import os\ndef f(x): os._exit(0)"})
    firsts = {str(arguments(grade(work, course, seed=seed).cases[0])) for seed in (1, 2, 3, 1)}
    assert len(firsts) == 3


def test_a_submission_cannot_reach_the_reference_or_the_generators(tmp_path):
    course = course_with(tmp_path)
    for name in ("reference/stats.py", "inputs.py"):
        case = graded(tmp_path, f"exec(open({str(course / name)!r}).read())", course)
        assert (
            case.rule == "PermissionError"
            or not grade(course / "student", open_course(course)).protections["landlock"]
        )
