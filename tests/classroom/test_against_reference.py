"""Cases that are judged against the reference give the same scores wherever the course goes."""

import csv
import json
import subprocess
import sys
import zipfile

import pytest
from support import invoke, run, with_bytecode, write

from grader.assignment import open_course
from grader.classroom.running.course_data import pack
from grader.classroom.running.tasks import Settings, Task, grade_remotely, grader_digest

CASE = "kind: function\nfunction: stats.low\ngenerate: {count: 40, from: %s}\n"
COURSE = {
    "course.yaml": "questions: [{id: low, points: 3}]",
    "low/open.yaml": CASE % "inputs.lists" + "compare: {with: judging.same}\npoints: 2",
    "low/secret.yaml": CASE % "inputs.negatives" + "hidden: true\npoints: 1",
    "inputs.py": """
        from sizes import SIZE
        def lists(random): return ([random.randint(1, 99) for _ in range(SIZE)],)
        def negatives(random): return ([-n for n in lists(random)[0]],)
    """,
    "sizes.py": "SIZE = 3",
    "judging.py": "def same(got, expected): return got == expected",
    "reference/stats.py": "def low(numbers): return sorted(numbers)[0]  # the solution",
    "student/stats.py": "def low(numbers): raise NotImplementedError",
}
WORK = {
    "right": ("low = min", 3),
    "positive": ("def low(numbers): return min(numbers, key=abs)", 2),
    "wrong": ("def low(numbers): return numbers[0]", 0),
}


@pytest.fixture
def course(tmp_path):
    return write(tmp_path / "course", COURSE)


def test_a_hand_out_has_no_solution_and_gives_the_same_scores(tmp_path, course):
    out = tmp_path / "out"
    assert invoke("handout", out, "--course", course).status == 0
    names = {path.name for path in (out / "test_cases").rglob("*")}
    assert "judging.py" in names and not names & {"inputs.py", "stats.py", "secret.reference.json"}
    with_bytecode(out)
    for code, score in WORK.values():
        write(out, {"student/stats.py": code})
        assert f"{min(score, 2)} / 2" in run(cwd=out).out.splitlines()[-1]


def test_gradescope_grades_the_hidden_case_from_its_recording(tmp_path, course):
    archive, root = tmp_path / "a.zip", tmp_path / "root"
    assert invoke("package", "gradescope", "--out", archive, "--course", course).status == 0
    with zipfile.ZipFile(archive) as files:
        assert not [name for name in files.namelist() if b"# the solution" in files.read(name)]
        files.extractall(root / "source")
    with_bytecode(root / "source")
    write(root, {"submission/stats.py": WORK["positive"][0]})
    module = "grader.classroom.platforms.gradescope"
    subprocess.run([sys.executable, "-m", module, root, "60", "0", "visible"], cwd=root / "source")
    results = json.loads((root / "results/results.json").read_text())
    assert (results["score"], results["extra_data"]["needs_regrade"]) == (2, False)


def test_a_cluster_task_carries_the_solutions_and_so_can_shrink(course):
    settings = Settings(7, None, False, grader_digest())
    files = {"stats.py": WORK["wrong"][0].encode()}
    result = json.loads(grade_remotely(pack(open_course(course)), settings, Task("a", files)))
    assert result["questions"][0]["cases"][0]["counterexample"]["input"]["calls"] == ["[2, 1, 1]"]


def test_a_batch_regrades_after_an_edit_of_the_courses_code(tmp_path, course):
    work = write(tmp_path / "class", {f"{id}/stats.py": code for id, (code, _) in WORK.items()})

    def batch():
        assert (
            invoke("batch", work, "--out", tmp_path / "o", "--course", course, "-j", 1).status == 0
        )
        with (tmp_path / "o/grades.csv").open() as file:
            return [row["score"] for row in csv.DictReader(file)]

    assert batch() == ["2", "3", "0"]
    write(course, {"reference/stats.py": "def low(numbers): return numbers[0]"})
    assert batch() == ["0", "0", "3"]
    write(course, {"sizes.py": "SIZE = 1"})
    assert batch() == ["3", "3", "3"]
