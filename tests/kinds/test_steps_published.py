"""A case of the kind `steps` in verify, a hand-out, a batch, a package, a page and the debugger."""

import html
import shutil
import subprocess
import sys

import pytest
from batch_support import Class
from publish_support import contents, on_gradescope, succeeds, unpacked_package
from support import ROOT, invoke, write

EXAMPLE = ROOT / "examples/first_course"
RIGHT = (EXAMPLE / "reference/history.py").read_text()
WRONG = RIGHT.replace("self.text + more", "self.text + more * (len(self) < 2)")
EXTRA = """

def replay(history, times):
    return _times(history, times)

def _times(history, times):
    return len(history) * times

def unused():
    return 0
"""
INPUTS = """
import edits

def runs(random):
    return [*edits.edits(random), random.choice(["h.text", "replay(h, 2)"])]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Only generated steps name `replay`."""
    files = {
        "course.yaml": "questions: [{id: q, points: 1}]",
        "q/steps.yaml": "kind: steps\nfile: history.py\nexamples: history.History\n"
        "generate: {count: 20, from: inputs.runs}",
        "reference/history.py": RIGHT + EXTRA,
        "edits.py": (EXAMPLE / "inputs.py").read_text(),
        "linked.py": (EXAMPLE / "reference/linked.py").read_text(),  # edits.py imports it.
        "inputs.py": INPUTS,
    }
    return write(tmp_path_factory.mktemp("steps") / "course", files)


@pytest.fixture(scope="module")
def handout(course):
    succeeds("handout", course.with_name("handout"), "--course", course)
    return course.with_name("handout")


@pytest.fixture(scope="module")
def right(course):
    return write(course.with_name("right"), {"history.py": RIGHT + EXTRA})


@pytest.fixture(scope="module")
def wrong(course):
    return write(course.with_name("wrong"), {"history.py": WRONG + EXTRA})


def test_the_stub_has_what_the_steps_use_and_no_helper(handout):
    stub = (handout / "student/history.py").read_text()
    assert all(f"def {name}(" in stub for name in ("replay", "undo", "text", "__len__"))
    assert '>>> h.write("day")' in stub
    everything = stub.encode() + b"".join(contents(handout / "test_cases").values())
    assert not any(word in everything for word in (b"_versions", b"_move", b"_times", b"unused"))


def test_a_class_outside_the_markers_is_starter_code(tmp_path):
    solution = "def first(h):\n    # BEGIN SOLUTION\n    return h.text[0]\n    # END SOLUTION\n"
    files = {
        "course.yaml": "questions: [{id: q, points: 1}]",
        "q/steps.yaml": "kind: steps\nfile: m.py\nruns: [first(History('ab'))]",
        "reference/m.py": RIGHT + solution,
    }
    succeeds("handout", tmp_path / "out", "--course", write(tmp_path / "course", files))
    stub = (tmp_path / "out/student/m.py").read_text()
    assert RIGHT in stub
    assert "h.text[0]" not in stub


def test_a_handout_grades_from_its_recording(handout, right, wrong, tmp_path):
    succeeds("grade", right, "--course", handout / "test_cases")
    page = tmp_path / "page.html"
    done = invoke("grade", wrong, "--course", handout / "test_cases", "--html", page)
    assert done.status == 1
    assert ">>> h = History('')\n" in done.out
    assert ">>> h = History('')\n>>> h." in html.unescape(page.read_text(encoding="utf-8"))


def test_a_recorded_course_grades_without_its_solutions(course, right, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    done = succeeds("verify", "--course", copy, "--record", "--seeds", 1)
    assert "The course is sound." in done.out
    shutil.rmtree(copy / "reference")
    succeeds("grade", right, "--course", copy)


def test_a_batch_gives_a_line_that_replays_the_failure(course, handout, right, wrong, tmp_path):
    room = Class(tmp_path, course)
    room.hand_in({"a/lab/history.py": WRONG + EXTRA, "b/history.py": RIGHT + EXTRA})
    room.run("--seed", 987654321)
    assert room.column() == {"a": "0", "b": "1"}
    [case] = room.result("a")["questions"][0]["cases"]
    arguments = ["--course", handout / "test_cases", "--replay", case["replay"]]
    assert case["message"] in " ".join(invoke("grade", wrong, *arguments).out.split())
    succeeds("grade", right, *arguments)


def test_a_package_grades(course, tmp_path):
    root = unpacked_package(course, tmp_path / "package")
    done, results = on_gradescope(root, {"history.py": WRONG + EXTRA})
    assert results, done.stderr
    assert ">>> h = History('')" in html.unescape(
        "".join(one["output"] for one in results["tests"])
    )


def test_a_breakpoint_in_a_method_gives_a_prompt(course, tmp_path):
    stops = RIGHT.replace("self._undone = []", "self._undone = []; breakpoint(); pass")
    write(tmp_path, {"history.py": stops + EXTRA})
    command = [sys.executable, "-m", "grader", "grade", tmp_path, "--course", course, "--debug"]
    done = subprocess.run(
        [*command, "-t", "q/steps"], input="p [text]\nq\ny\n", capture_output=True, text=True
    )
    assert "(Pdb) ['']" in done.stdout
    assert "FAILED" not in done.stdout
