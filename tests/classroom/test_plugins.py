"""A course with its own topic: intake, what is copied of its plug-ins, and reruns."""

import json
import subprocess
import sys

import pytest
from batch_support import Class, zipped
from classroom.test_handout import contents, hand_out, unpacked_wheel
from plugin_support import RIGHT, UNPRUNED, copied_example, unable_to_read
from support import ROOT, invoke, run, run_json, with_bytecode, write

from grader.assignment import open_course
from grader.classroom.intake.archives import on_disk
from grader.classroom.intake.sources import collect
from grader.classroom.intake.wanted import Wanted
from grader.classroom.running.course_data import pack
from grader.course.errors import CourseError
from grader.publish.handout.plugins import refuse_solutions

SECRET = "kind: game_tree\nfunction: minimax\ntree: [[424242, 1], [2]]\nhidden: true\n"
OWN_EXAMPLE = """
from grader.authoring import Check, Counterexample, Topic, Verdict, Violation, figures

class Odd(Counterexample, kw_only=True):
    word: str = ""

    def picture(self):
        return [f"Drawn: {self.word}"]

class OddCheck(Check, frozen=True, kw_only=True):
    EXAMPLE = Odd

    def judge(self, session):
        return Verdict.failed(Violation("odd", "It is odd."), Odd(word="first"))

TOPIC = Topic(kinds={"odd": OddCheck})
"""


def test_intake_finds_the_courses_own_file(tmp_path):
    course = copied_example(tmp_path / "course")
    files = {"hw/Games (1).py": RIGHT, "pong/games.py": "def bounce(): return 1", "search.py": ""}
    entries = on_disk(write(tmp_path / "in", files)).listing()
    found = collect(entries, Wanted.of(open_course(course)))
    assert found.files == {"games.py": RIGHT.encode()}
    done = invoke("batch", course / "reference", "--out", tmp_path / "out", "--course", course)
    assert (done.status, "This is one submission" in done.err) == (2, True)


def test_grade_finds_it_in_the_working_folder_whatever_else_lies_there(tmp_path):
    course = copied_example(tmp_path / "course")
    work = write(tmp_path / "w", {"games.py": RIGHT, "p1/search.py": "", "p1/searchAgents.py": ""})
    assert run("grade", "-t", "uneven", "--course", course, cwd=work).status == 0
    assert "holds games.py" in run("grade", "--course", course, cwd=tmp_path).err


def test_a_plugins_own_counterexample_is_drawn_and_an_edit_regrades(tmp_path):
    files = {
        "course.yaml": "plugins: [odd]\nquestions: [{id: odd, points: 1}]",
        "odd.py": OWN_EXAMPLE,
        "odd/one.yaml": "kind: odd",
        "reference/parity.py": "def is_odd(n): return n % 2",
    }
    room = Class(tmp_path, write(tmp_path / "course", files), run)
    room.hand_in({"a.zip": zipped({"parity.py": "x = 1"}), "b/search.py": "x = 1"})
    room.run()
    assert room.column("status") == {"a": "graded", "b": "empty"}
    assert "kept 1 earlier" in room.run().out
    assert "Drawn: first" in room.feedback("a")
    write(room.course, {"odd.py": OWN_EXAMPLE.replace("first", "second")})
    assert "Graded 1," in room.run().out
    assert "Drawn: second" in room.feedback("a")


def test_no_case_or_solution_is_copied_with_a_plugins_folder(tmp_path):
    course = copied_example(tmp_path / "course")
    topic = {path.name for path in (course / "game_trees").iterdir()}
    private = {
        "exam/later.yaml": SECRET,
        "exam/later.yaml.txt": SECRET,
        "exam/later.reference.json": "{}",
        "reference/helper.py": "x = 1",
        "tests/test_rules.py": "x = 1",
        "games.py": RIGHT,
        "minimax.py": UNPRUNED,
        "old.zip": zipped({"games.py": RIGHT}),
    }
    needed = {"words.yaml": "win: 1", "oracle.py": "def minimax(table): pass"}
    write(course / "game_trees", private | needed | {"lazy.py": "from .oracle import minimax"})
    copied = {name for name in pack(open_course(course)) if "game_trees/" in name}
    assert copied == {f"test_cases/game_trees/{name}" for name in (*topic, *needed, "lazy.py")}
    refuse_solutions(open_course(course))
    write(course, {"game_trees/lazy.py": "from . import games"})
    with pytest.raises(CourseError, match="imports this solution"):
        refuse_solutions(open_course(course))


@pytest.mark.sweep
def test_an_installed_plugin_travels_in_a_handout_that_installs(tmp_path):
    course, site = copied_example(tmp_path / "course"), tmp_path / "site"
    about = {
        "METADATA": "Name: trees\nVersion: 1\nRequires-Dist: Search_Grader\n"
        'Requires-Dist: networkx>=3\nRequires-Dist: mypy; extra == "lint"\n',
        "entry_points.txt": "[grader.topics]\ntrees = minimax.topic\n",
    }
    write(site / "trees-1.dist-info", about)
    (site / "minimax").mkdir()  # A namespace package, with the name of a question.
    (course / "game_trees").rename(site / "minimax/topic")
    (course / "docs/assignment.md").unlink()
    settings = (course / "course.yaml").read_text().replace("[game_trees]", "[trees]")
    write(course, {"course.yaml": settings, "minimax/exam.yaml": SECRET})
    write(course, {"plugin-requirements.txt": "# For the judges\nrich>=13.1  # tables\n"})
    out = hand_out(tmp_path / "out", course, env={"PYTHONPATH": str(site)})
    files = {name: data for name, data in contents(out).items() if not name.startswith("grader/")}
    assert not any(b"424242" in data for data in files.values())
    shipped = {name for name in files if name.startswith(("docs", "student", "layouts"))}
    assert shipped == {"docs/assignment.md", "student/games.py"}
    assert b"search" not in (files["README.md"] + files["docs/assignment.md"]).lower()
    assert b"seeing.md" not in files["README.md"]
    assert files["test_cases/plugin-requirements.txt"] == b"networkx>=3\nrich>=13.1\n"
    assert b'"networkx>=3"' in files["pyproject.toml"]

    env = unpacked_wheel(out, tmp_path / "wheel")
    judges = tmp_path / "wheel/site/grader/packaged/test_cases/minimax/topic/rules.py"
    _, result = run_json(write(tmp_path / "s", {"games.py": RIGHT}), cwd=tmp_path, env=env)
    assert result["score"] == 10
    if result["protections"]["landlock"]:
        write(out, {"student/games.py": unable_to_read(out / "test_cases/minimax/topic/rules.py")})
        folder = write(tmp_path / "s", {"games.py": unable_to_read(judges)})
        assert run("grade", folder, "-t", "uneven", cwd=tmp_path, env=env).status == 0
    else:
        write(out, {"student/games.py": RIGHT})
    command = [sys.executable, "-m", "pytest", "-q", "-k", "uneven"]
    assert (
        b"1 passed" in subprocess.run(command, cwd=with_bytecode(out), capture_output=True).stdout
    )


def test_a_handout_of_the_first_release_is_refreshed(tmp_path):
    old = json.loads((ROOT / "tests/fixtures/v1/handout.json").read_bytes())
    files = old["files"] | {".grader-files.json": json.dumps(old["manifest"])}
    out = write(tmp_path / "out", {name: text.encode() for name, text in files.items()})
    subprocess.run([sys.executable, "-m", "compileall", "-q", out], check=True)
    write(out, {"student/search.py": "# My work"})
    hand_out(out, ROOT / "tests/fixtures/v1/course")
    assert not (out / "grader/checks").exists() and not (out / "grader/rules").exists()
    assert (out / "grader/__init__.py").read_bytes() == (ROOT / "grader/__init__.py").read_bytes()
    assert (out / "student/search.py").read_text() == "# My work"
