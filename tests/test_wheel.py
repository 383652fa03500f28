"""The wheel, unpacked as an installer would and run from another folder."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from batch_support import Class
from classroom.test_platforms_gradescope import autograde, unzipped
from plugin_support import RIGHT, UNPRUNED, copied_example
from runner.test_containment import as_ucs
from support import ROOT, run, run_json, submission, with_bytecode, write


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return with_bytecode(folder / "site")


def test_it_holds_three_packages_and_the_cases(installed):
    tops = {path.name for path in installed.iterdir() if not path.name.endswith(".dist-info")}
    assert tops == {"grader", "student", "reference"}
    assert (installed / "grader/packaged/layouts/labyrinth.lay").is_file()


def test_it_holds_the_pages_templates_and_their_manual(installed, tmp_path):
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(installed)}}
    run("run", "porch", installed / "reference", "--html", "page.html", **options)
    assert "function startPlayer" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (installed / "grader/packaged/docs/seeing.md").is_file()


def test_it_grades_the_users_folder_and_not_its_own_stubs(installed, tmp_path):
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(installed)}}
    done, result = run_json(submission(tmp_path / "student"), "-q", "ucs", **options)
    assert (done.status, result["score"]) == (0, 3)
    stubs = shutil.copytree(installed / "student", tmp_path / "stubs")
    done, result = run_json(stubs, "-q", "ucs", **options)
    assert (done.status, result["score"]) == (1, 0)


@pytest.mark.parametrize("path", ["reference/search.py", "grader/packaged/test_cases/course.yaml"])
def test_its_answers_are_out_of_reach(installed, tmp_path, path):
    root = "os.path.dirname(os.path.dirname(sys.modules['grader'].__file__))"
    body = f"assert {root} == {str(installed)!r}\nopen({root} + '/{path}')"
    folder = submission(tmp_path / "s", search=as_ucs(body))
    _, result = run_json(
        folder, "-t", "ucs/whole_path", cwd=tmp_path, env={"PYTHONPATH": str(installed)}
    )
    if not result["protections"]["landlock"]:
        pytest.skip("this system lacks Landlock")
    assert result["questions"][0]["cases"][0]["rule"] == "PermissionError"


@pytest.mark.sweep
def test_an_edited_course_in_the_working_folder_is_not_silently_ignored(installed, tmp_path):
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(installed)}}
    for name in ("test_cases", "layouts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    grading = ["grade", ROOT / "reference", "-t", "dfs/porch"]
    assert run(*grading, **options).err == ""
    with (tmp_path / "test_cases/ucs/whole_path.yaml").open("a") as case:
        case.write("hidden: true\n")
    assert "differ from the installed course" in run(*grading, **options).err
    done = run("handout", "out", **options)
    assert (done.status, "--course test_cases/course.yaml" in done.err) == (2, True)
    assert run(*grading, "--course", "default", **options).err == ""


@pytest.mark.sweep
def test_a_course_with_its_own_topic_works_away_from_the_checkout(installed, tmp_path):
    course = copied_example(tmp_path / "course")
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(installed)}}

    def succeeds(*arguments):
        done = run(*arguments, "--course", course, **options)
        assert done.status == 0, done

    succeeds("verify")
    succeeds("grade", course / "reference")
    succeeds("handout", "handout")
    assert {path.name for path in (tmp_path / "handout/docs").iterdir()} == {"assignment.md"}
    assert not (tmp_path / "handout/layouts").exists()
    assert run("grade", course / "reference", cwd=with_bytecode(tmp_path / "handout")).status == 0
    room = Class(tmp_path, course)
    room.hand_in({"a/games.py": RIGHT, "b/games.py": UNPRUNED})
    succeeds("batch", room.input, "--out", room.out, "-j", 1)
    assert room.column() == {"a": "10", "b": "4"}
    succeeds("package", "gradescope", "--out", "upload.zip")
    if sys.platform != "win32":
        root = unzipped(tmp_path / "upload.zip", tmp_path / "autograder")
        write(root, {"submission/games.py": UNPRUNED})
        assert autograde(root)["score"] == 4
