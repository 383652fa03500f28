"""The hand-out: what it holds, that it grades by itself, and that a refresh loses nothing."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import (
    DETOUR,
    ROOT,
    invoke,
    run,
    run_json,
    small_course,
    submission,
    with_bytecode,
    write,
)

from grader.course.expected import definitions

BFS = DETOUR.replace("ucs", "bfs")
SECRET = DETOUR.replace("B", "Sesame") + "hidden: true\n"
MAZE = "%%%%%\n%P .%\n%%%%%\n"
ON_LAYOUT = "kind: search\nalgorithm: bfs\nlayout: {}\n"


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def hand_out(folder, course, **options):
    done = (run if options else invoke)("handout", folder, "--course", course, **options)
    assert done.status == 0, done.err
    return folder


def solve(handout):
    shutil.rmtree(handout / "student")
    return submission(with_bytecode(handout) / "student")


def own_course(folder):
    """Hidden cases of every sort, and cases and layouts in unusual places."""
    files = {
        "course/course.yaml": """\
            # Sesame is the hidden one.
            title: Own
            layouts: mazes
            questions:
              - {id: ucs, points: 5, cases: [../shared, ucs/Sesame.yaml, ucs/bonus.yaml]}
              - {id: bfs, points: 4, partial_credit: true}
              - {id: exam, points: 7}
            """,
        "shared/detour.yaml": DETOUR,
        "course/ucs/Sesame.yaml": SECRET,
        "course/ucs/Sesame.reference.json": '{"input": "0", "result": {}}',
        "course/ucs/bonus.yaml": SECRET + "points: 2\n",
        "course/bfs/near.yaml": ON_LAYOUT.format("open"),
        "course/bfs/far.yaml": ON_LAYOUT.format("../../far.lay"),
        "course/bfs/Sesame.yaml": ON_LAYOUT.format("Sesame") + "hidden: yes\n",
        "course/bfs/same.yaml": ON_LAYOUT.format("open.lay") + "Hidden: True\n",
        "course/exam/Sesame.yaml": SECRET,
        "course/unlisted/later.yaml": ON_LAYOUT.format("Sesame2") + "hidden: true\n",
        "far.lay": b"\xef\xbb\xbf" + MAZE.replace("\n", "\r\n").encode(),
    }
    files |= {f"course/mazes/{name}.lay": MAZE for name in ("open", "spare", "Sesame", "Sesame2")}
    return write(folder, files) / "course"


def unpacked_wheel(project, folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return {"PYTHONPATH": str(with_bytecode(folder / "site"))}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    return hand_out(folder / "out", own_course(folder))


def test_nothing_hidden_and_no_solution_is_in_it(own):
    files = contents(own)
    assert not [name for name in files if "Sesame" in name or b"Sesame" in files[name]]
    solutions = {(ROOT / "reference" / name).read_bytes() for name in ("search.py", "problems.py")}
    assert not solutions & set(files.values())
    assert definitions(files["student/search.py"]) == {
        "breadth_first_search",
        "uniform_cost_search",
    }
    assert sorted(contents(own / "layouts")) == ["open.lay", "spare.lay"]
    assert b"cover 5 of the 16 points" in files["README.md"]


def test_it_grades_its_own_course_with_the_visible_points(own, tmp_path):
    copy = with_bytecode(shutil.copytree(own, tmp_path / "copy"))
    assert run(cwd=copy).status == 1
    done, result = run_json(solve(copy), cwd=copy)
    assert (done.status, result["course"]) == (0, "Own")
    assert {q["id"]: q["score"] for q in result["questions"]} == {"ucs": 3, "bfs": 2}


def test_it_has_the_students_commands_and_no_others(own, tmp_path):
    copy = with_bytecode(shutil.copytree(own, tmp_path / "copy"))
    for name in ("publish/site", "publish/verify", "classroom/gradebook", "grading/mutants"):
        assert (ROOT / "grader" / name).is_dir() and not (copy / "grader" / name).exists()
    listed = run("--help", cwd=copy).out.partition("Commands:")[2]
    commands = {line.split()[0] for line in listed.strip().splitlines()}
    assert commands == {"grade", "run", "watch", "list", "import-cs188"}
    done = run("batch", cwd=copy)
    assert (done.status, "Install the full grader" in done.err) == (2, True)


def test_the_assignment_opens_with_the_courses_own_points(tmp_path):
    course = small_course(tmp_path / "c", points=2.5)
    assert invoke("handout", tmp_path / "out", "--course", course).status == 0
    page = (tmp_path / "out/docs/assignment.md").read_text(encoding="utf-8")
    table = page.split("\n## ")[1]
    assert "| `ucs` | 2.5 |" in table and "genetic" not in table


def test_it_installs_and_then_grades_anywhere(own, tmp_path):
    env = unpacked_wheel(own, tmp_path)
    done, result = run_json(submission(tmp_path / "student"), cwd=tmp_path, env=env)
    assert (done.status, result["course"], result["score"]) == (0, "Own", 5)
    about = next(tmp_path.glob("site/*.dist-info/METADATA")).read_text(encoding="utf-8")
    assert "Requires-Dist: msgspec" in about
    assert "distributed" not in about


@pytest.mark.sweep
def test_a_wheel_hands_out_a_packaged_course_by_name(tmp_path):
    env = unpacked_wheel(ROOT, tmp_path)
    out = hand_out(tmp_path / "out", "cs188", cwd=tmp_path, env=env)
    assert not (out / "grader/packaged").exists()
    assert (out / "docs/assignment.md").is_file()
    assert (out / ".github/workflows/grade.yml").is_file()
    done, result = run_json(solve(out), "-q", "q1", cwd=out)
    assert (done.status, result["score"]) == (0, 3)


def test_a_refresh_keeps_edits_and_takes_out_what_is_now_hidden(tmp_path):
    course = small_course(tmp_path / "c", {"ucs/a": DETOUR, "ucs/b": DETOUR, "bfs/a": BFS})
    out = hand_out(tmp_path / "out", course)
    edits = {"student/search.py": b"# mine", "student/notes.py": b"# too", "README.md": b"Ours"}
    write(out, {**edits, "test_cases/bfs/a.yaml": BFS.replace("\n", "\r\n").encode()})
    write(course, {"ucs/b.yaml": SECRET, "bfs/a.yaml": BFS + "hint: New\n"})
    assert "Kept student/search.py" in invoke("handout", out, "--course", course).out
    files = contents(out)
    assert {name: files[name] for name in edits} == edits
    assert "test_cases/ucs/b.yaml" not in files
    assert b"hint: New" in files["test_cases/bfs/a.yaml"]

    before = contents(write(out, {"test_cases/ucs/a.yaml": DETOUR + "hint: Mine\n"}))
    done = invoke("handout", out, "--course", course)
    assert (done.status, contents(out)) == (2, before)
    assert "test_cases/ucs/a.yaml" in done.err


def test_a_manifest_cannot_delete_outside_its_folder(own, tmp_path):
    known = json.loads((own / ".grader-files.json").read_text())["files"]["README.md"]
    manifest = json.dumps({"version": 1, "files": {"../README.md": known}})
    shutil.copy(own / "README.md", write(tmp_path, {"out/.grader-files.json": manifest}))
    assert invoke("handout", tmp_path / "out", "--course", small_course(tmp_path / "c")).status == 2
    assert (tmp_path / "README.md").is_file()


@pytest.mark.parametrize("fault", ["solved", "renamed", "all hidden", "in place"])
def test_it_refuses_to_give_answers_away(tmp_path, fault):
    course = small_course(tmp_path / "c", {"ucs/a": SECRET if fault == "all hidden" else DETOUR})
    stubs = shutil.copytree(ROOT / "student", tmp_path / "student")
    if name := {"solved": "search.py", "renamed": "old.py"}.get(fault):
        shutil.copy(ROOT / "reference/search.py", stubs / name)
    out = tmp_path if fault == "in place" else tmp_path / "out"
    done = invoke("handout", out, "--course", course)
    said = {"all hidden": "Every case is hidden", "in place": "holds the course"}
    assert (done.status, (out / "README.md").exists()) == (2, False)
    assert said.get(fault, "solution") in done.err


@pytest.mark.parametrize(
    ("name", "edit", "says"),
    [
        ("mine.py", b"", "It is the solution search.py"),
        ("mine.py", b"# Tried out.\n", "so it may be a solution"),
        ("old.zip", b"?", "so it may be a solution"),
    ],
)
def test_a_solution_left_among_the_stubs_is_refused(tmp_path, name, edit, says):
    stubs = shutil.copytree(ROOT / "student", tmp_path / "stubs")
    (stubs / name).write_bytes(edit + (ROOT / "reference" / "search.py").read_bytes())
    done = invoke("handout", tmp_path / "out", "--stubs", stubs)
    assert (done.status, (tmp_path / "out").exists()) == (2, False)
    assert says in " ".join(done.err.split())
