"""The search course is a plug-in: a grader without it still runs a course of functions."""

import re
import shutil
import subprocess
import sys

from support import ROOT, with_bytecode, write

SOLUTION = 'def double(n):\n    """Return twice n."""\n    return 2 * n\n'
COURSE = {
    "course.yaml": "title: Doubling\nquestions: [{id: double, points: 2}]",
    "double/examples.yaml": "kind: function\nfunction: numbers_.double\ncalls: ['1', '5']",
    "reference/numbers_.py": SOLUTION,
}


def test_a_course_of_functions_needs_no_search(tmp_path):
    left_out = shutil.ignore_patterns("search", "worlds", "api.py", "__pycache__")
    shutil.copytree(ROOT / "grader", tmp_path / "tool/grader", ignore=left_out)
    with_bytecode(tmp_path / "tool")
    course = write(tmp_path / "course", COURSE)
    wrong = SOLUTION.replace("2 * n", "n + 1")
    download = write(tmp_path / "download", {"a/numbers_.py": SOLUTION, "b/numbers_.py": wrong})

    def run(*arguments):
        command = [sys.executable, "-m", "grader", *arguments]
        done = subprocess.run(command, cwd=tmp_path / "tool", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "import-cs188" not in run("--help")
    assert "2 / 2" in run("grade", download / "a", "--course", course)
    run("verify", "--course", course, "--record")
    run("handout", "--course", course, tmp_path / "handout")
    assert (tmp_path / "handout/student/numbers_.py").is_file()
    run("batch", download, "--course", course, "--out", tmp_path / "results", "-j", "1")
    assert "2 / 2" in (tmp_path / "results/feedback/a.txt").read_text("utf-8")
    assert "0 / 2" in (tmp_path / "results/feedback/b.txt").read_text("utf-8")


def test_only_the_search_course_speaks_of_its_subject():
    subject = re.compile(r"cs188|maze|pacman|searchAgents|\.lay\b", re.IGNORECASE)
    speakers = set()
    for path in (ROOT / "grader").rglob("*.py"):
        if subject.search(path.read_text("utf-8")):
            speakers.add(path.relative_to(ROOT / "grader").parts[0])
    assert speakers == {"search", "worlds", "api.py"}
