"""After any edit to what a course reads, a rerun gives what a fresh run does."""

import json
import shutil
from random import Random

import pytest
from batch_support import SOLVED, Class
from support import DETOUR, run, write
from sweeps import swept

from grader.assignment import open_course
from grader.classroom.running.course_data import pack
from grader.classroom.running.fingerprints import fingerprint
from grader.classroom.running.tasks import Settings, Task, grade_here
from grader.grading.selection import select

COURSE = {
    "course.yaml": """
        title: Lists
        seed: 1
        given: [bias.py]
        plugins: [coin]
        waive: []
        limits: {seconds: 5}
        questions:
          - {id: low, title: Lowest, points: 2}
          - {id: toss, points: 1}
          - {id: ucs, points: 1}
    """,
    "low/many.yaml": """
        kind: function
        function: stats.low
        generate: {count: 6, from: inputs.lists}
        compare: {with: judging.same}
        hint: Look at every number.
    """,
    "low/one.yaml": "kind: function\nfunction: stats.low\ncalls: ['[2, 5]']\n",
    "toss/one.yaml": "kind: coin",
    "ucs/detour.yaml": DETOUR,
    "inputs.py": """
        import importlib
        from pathlib import Path
        from sizes.lists import SIZE
        HERE = Path(__file__).parent
        STEP = importlib.import_module("steps").STEP
        def lists(random):
            least = int((HERE / "least.txt").read_text())
            most = int((HERE / "data" / "most").read_text())
            return ([STEP * random.randint(least, most) for _ in range(SIZE)],)
    """,
    "sizes/__init__.py": "",
    "sizes/lists.py": "SIZE = 3",
    "steps.py": "STEP = 1",
    "least.txt": "10",
    "data/most": "99",
    "judging.py": "def same(got, expected): return got == expected",
    "coin.py": """
        from pathlib import Path
        from grader.authoring import Check, Topic, Verdict, Violation
        class Coin(Check, frozen=True, kw_only=True):
            def judge(self, session):
                if Path(__file__).with_name("side.json").read_text() == "heads":
                    return Verdict()
                return Verdict.failed(Violation("tails", "It is tails."))
        TOPIC = Topic(kinds={"coin": Coin})
    """,
    "side.json": "heads",
    "reference/stats.py": "from bias import BIAS\ndef low(numbers): return min(numbers) + BIAS",
    "reference/bias.py": "BIAS = 0",
    "student/stats.py": "def low(numbers): raise NotImplementedError",
}
EDITS = [
    ("course.yaml", "id: ucs,", "id: ucs, edge_cases: {no_goal: 0.5},"),
    ("course.yaml", "id: low,", "id: low, partial_credit: true,"),
    ("course.yaml", "id: low,", "id: low, by_function: true,"),
    ("course.yaml", "points: 2", "points: 3"),
    ("course.yaml", "waive: []", "waive: [no_goal]"),
    ("course.yaml", "seconds: 5", "seconds: 6"),
    ("low/many.yaml", "count: 6", "count: 1"),
    ("low/one.yaml", "[2, 5]", "[5, 2]"),
    ("low/one.yaml", "kind:", "hidden: true\nkind:"),
    ("low/one.yaml", "kind:", "may_change_arguments: true\nkind:"),
    ("ucs/detour.yaml", "goals: [G]", "goals: [B]"),
    ("inputs.py", "return ([", "return ([0] + ["),
    ("sizes/lists.py", "3", "1"),
    ("steps.py", "= 1", "= -1"),
    ("least.txt", "10", "99"),
    ("data/most", "99", "990"),
    ("judging.py", "got == expected", "got >= expected"),
    ("coin.py", '== "heads"', '!= "heads"'),
    ("side.json", "heads", "tails"),
    ("reference/stats.py", "min(numbers)", "numbers[0]"),
    ("reference/bias.py", "0", "1"),
]
WORDING = [
    ("course.yaml", "title: Lists", "title: Numbers"),
    ("course.yaml", "title: Lowest", "title: Least"),
    ("low/many.yaml", "every number", "each number"),
    ("low/one.yaml", "kind:", "# A comment.\nkind:"),
]


def toggle(course, edit):
    """Make the edit, or undo it."""
    name, old, new = edit
    text = (course / name).read_text()
    if new in text:
        text = text.replace(new, old, 1)
    else:
        assert old in text
        text = text.replace(old, new, 1)
    (course / name).write_text(text)
    for cache in course.rglob("__pycache__"):  # Python checks only a file's size and its second.
        shutil.rmtree(cache)


def fingerprints(folder):
    course = open_course(folder)
    return [fingerprint(course, Settings(1, None, True, ""), part) for part in select(course)]


@pytest.fixture
def course(tmp_path):
    return write(tmp_path / "course", COURSE)


def test_every_edit_counts_and_no_wording_or_paperwork_does(course):
    before = fingerprints(course)
    for edit in EDITS:
        toggle(course, edit)
        assert fingerprints(course) != before, edit
        toggle(course, edit)
    for edit in WORDING:
        toggle(course, edit)
    paperwork = ["policy.yaml", "roster.csv", "submissions.zip", "notes.txt", "hw1/settings.json"]
    write(course, dict.fromkeys([*paperwork, "in/a/stats.py", "low/question.md"], "Text."))
    assert fingerprints(course) == before


@pytest.mark.parametrize(
    ("expression", "name"),
    [
        ("next(HERE.glob('word*'))", "words.dat"),
        ("next(HERE.rglob('*.dat'))", "deep/er/words.dat"),
        ("[*HERE.iterdir()]", "words"),
        ("HERE / f'level{2}' / 'a'", "level2/a"),
        ("os.path.join(HERE, 'level%d' % 2)", "level2"),
        ("f'{HERE}/level{2}'", "level2"),
        ("HERE / (HERE / 'least.txt').read_text()", "10"),
        ("HERE.parent / 'shared' / 'a'", "../shared/a"),
        ("'ABSOLUTE'", "../elsewhere/a"),
    ],
)
def test_data_counts_however_the_code_finds_it(course, expression, name):
    expression = expression.replace("ABSOLUTE", (course / name).resolve().as_posix())
    with (course / "inputs.py").open("a") as file:
        file.write(f"\ndef find(): return {expression}\n")
    write(course, {name: "1"})
    before = fingerprints(course)
    write(course, {name: "2"})
    assert fingerprints(course) != before


def test_code_that_lists_its_folder_does_not_make_the_runs_own_files_count(course):
    with (course / "inputs.py").open("a") as file:
        file.write("\ndef find(): return HERE.iterdir()\n")
    room = Class(course, course)
    room.hand_in({"a/stats.py": "low = min", "a/search.py": SOLVED})
    room.run()
    room.hand_in({"b.zip": b"PK"})
    policy = room.file("p.yaml", "dropped: [toss]")
    assert "Graded 0, and kept 1" in room.run("--policy", policy).out


def test_a_clusters_copy_of_the_course_has_its_data(course, tmp_path):
    copy = write(tmp_path / "copy", pack(open_course(course)))
    task = Task("a", {"stats.py": b"low = min"}, ("low", "toss"))
    result = grade_here(copy, str(tmp_path), Settings(1, None, True, ""), task)
    assert json.loads(result)["score"] == 3


def outcome(room):
    """All that a student or a sheet gets."""
    written = room.written()
    names = ("grades.csv", "results", "feedback", "summary.json")
    return {path: data for path, data in written.items() if path.parts[0] in names}


@pytest.mark.parametrize("rounds", [1, swept(3)])
def test_a_rerun_equals_a_fresh_run_after_random_edits(course, tmp_path, rounds):
    rerun = Class(tmp_path, course, run)
    fresh = Class(tmp_path, course, run)
    code = {"stats.py": "def low(numbers): return numbers[0]", "search.py": SOLVED}
    rerun.hand_in({f"a/{name}": text for name, text in code.items()})
    rerun.run("--seed", 3)
    random = Random(0)
    outcomes = [outcome(rerun)]
    for number in range(rounds):
        edits = [*random.sample(EDITS, 2), random.choice(WORDING)]
        for edit in edits:
            toggle(course, edit)
        rerun.run()
        fresh.out = tmp_path / f"fresh{number}"
        fresh.run("--seed", 3)
        assert outcome(rerun) == outcome(fresh), edits
        assert outcome(rerun) != outcomes[-1]
        outcomes.append(outcome(rerun))
