"""The summary, the annotations and the log on GitHub Actions, and the hand-out's CI files."""

import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from classroom.test_handout import hand_out, solve
from reports.test_junit import HOSTILE, fractional_course
from support import DETOUR, run, small_course, submission, with_bytecode

from grader.record import CaseResult, QuestionResult, Result
from grader.reports import github

WRONG = "def uniform_cost_search(problem):\n    return breadth_first_search(problem)\n"


def on_github(workspace, *arguments):
    """The lines that the runner would obey, and the summary."""
    summary = workspace / "summary.md"
    env = {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_WORKSPACE": str(workspace)}
    done = run(*arguments, cwd=workspace, env={**env, "GITHUB_ACTIONS": "true"})
    lines = (done.out + done.err).splitlines()
    commands = [line for line in lines if line.lstrip().startswith("::") or "##[" in line]
    return commands, summary.read_text(encoding="utf-8")


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").splitlines()
    return max(n for n, line in enumerate(lines, 1) if text in line)


def test_student_text_is_neither_a_command_nor_markup(tmp_path):
    folder = submission(tmp_path / "a,b", search=HOSTILE)
    course = fractional_course(tmp_path / "c")
    (error, notice), summary = on_github(tmp_path, "grade", folder, "--course", course)
    line = line_of(folder / "search.py", "raise ValueError")
    assert error.startswith(f"::error file=a%2Cb/search.py,line={line},title=mix/two::")
    assert "100%25" in error
    assert "##[" not in error
    assert notice == "::notice title=Score::1.5 / 3.5"
    assert summary.startswith("## Search: 1.5 / 3.5\n")
    assert re.findall(r"<(/?\w+)", summary) == (
        ["details", "summary", "/summary", "pre", "/pre", "/details"]
    )


def test_a_wrong_answer_is_marked_on_its_function(tmp_path):
    folder = submission(tmp_path / "student", search=WRONG)
    shutil.copy(folder / "search.py", folder / "search_old.py")
    course = small_course(tmp_path / "c", {"first/detour": DETOUR})
    (error, _), summary = on_github(tmp_path, "--course", course)
    line = line_of(folder / "search.py", "def uniform_cost_search")
    assert error.startswith(f"::error file=student/search.py,line={line},")
    assert "S (start)" in summary


def test_it_keeps_within_githubs_limits():
    def question(n):
        case = CaseResult(
            id=f"q{n}/a", kind="search", status="failed", message=f"{n} " + "é<" * 9000
        )
        return QuestionResult(id=f"q{n}", score=0, max_score=1, cases=[case])

    result = Result(score=0, max_score=30, questions=[question(n) for n in range(30)])
    summary = github.summary(result, "grader")
    assert 900_000 < len(summary.encode()) < 2**20
    assert "| ❌ `q29` | 0 / 1 |" in summary
    assert summary.endswith(github.CUT)
    commands = github.annotations(result, lambda case: None, "grader")
    assert [line.split()[0] for line in commands] == ["::error"] * 9 + ["::notice"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_pipelines_commands_grade_a_fresh_clone(tmp_path):
    out = hand_out(tmp_path / "out", small_course(tmp_path / "c"))
    solve(out)
    git = ["git", "-c", "user.name=Student A", "-c", "user.email=a@example.com"]
    for words in ("init", "add .", "commit --no-gpg-sign -m Solve", "clone . ../clone"):
        subprocess.run([*git, *words.split()], cwd=out, check=True, capture_output=True)
    clone = with_bytecode(tmp_path / "clone")

    def arguments(command):
        assert command.startswith("python -m grader ")
        return shlex.split(command)[3:]

    workflow = yaml.safe_load((clone / ".github/workflows/grade.yml").read_text())
    assert workflow["permissions"] == {"contents": "read"}
    _, summary = on_github(clone, *arguments(workflow["jobs"]["grade"]["steps"][-1]["run"]))
    assert summary.startswith("## Search: 2 / 2\n")

    job = yaml.safe_load((clone / ".gitlab-ci.yml").read_text())["grade"]
    assert run(*arguments(job["script"][-1]), cwd=clone).status == 0
    assert b'tests="2"' in (clone / job["artifacts"]["reports"]["junit"]).read_bytes()


def test_a_missing_function_is_not_marked_on_a_namesake(tmp_path):
    folder = submission(tmp_path / "student")
    (folder / "search.py").rename(folder / "old.py")
    course = small_course(tmp_path / "c", {"ucs/detour": DETOUR})
    (annotation, _), _ = on_github(tmp_path, "--course", course)
    assert " title=ucs/detour::search.py is missing" in annotation
