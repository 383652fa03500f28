"""The cache on disk saves time, and never changes a result."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import run, run_json, small_course, submission, write
from sweeps import swept

DOTS = "kind: closest_dot\ngenerate: {count: 6}\n"
CASES = {
    "dots/some": DOTS,
    "food/some": "kind: heuristic\nproblem: food\ngenerate: {count: 6}\n",
    "ucs/a": "kind: search\nalgorithm: ucs\ngraph: {start: S, goals: [G], edges: [[S, G]]}\n",
    "ucs/some": "kind: search\nalgorithm: ucs\ngenerate: {count: 20}\n",
}
WRAPPED = """
right, calls = path_to_closest_dot, []

def path_to_closest_dot(problem):
    calls.append(str(problem.maze))
    if {when}:
        {does}
    return right(problem)
"""


def wrong(folder, when, does="return ['North'] * 99"):
    return submission(folder, problems=WRAPPED.format(when=when, does=does))


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course", CASES)


@pytest.fixture
def graded(tmp_path, course):
    def result(folder, *arguments, cache=tmp_path / "cache", **options):
        env = {"GRADER_CACHE": str(cache)}
        return run_json(folder, "--course", course, *arguments, env=env, **options)[1]

    return result


def test_a_second_run_parses_nothing_and_replaces_no_entry(tmp_path, course, graded):
    folder, cache = submission(tmp_path / "s"), tmp_path / "cache"
    plain = graded(folder, cache="")
    assert plain["score"] == 3 and graded(folder) == plain
    stored = {path: path.stat().st_ino for path in cache.iterdir()}
    assert graded(folder) == plain
    env = {"GRADER_CACHE": str(cache), "PYTHONPROFILEIMPORTTIME": "1"}
    imports = run("grade", folder, "--course", course, env=env).err.split()
    assert "click" in imports and not {"yaml", "charset_normalizer"} & {*imports}
    assert {path: path.stat().st_ino for path in stored} == stored


def test_a_tilde_in_the_variable_is_the_home_folder(tmp_path, course):
    env = {"GRADER_CACHE": "~/kept", "HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    run("grade", submission(tmp_path / "s"), "--course", course, env=env, cwd=tmp_path)
    assert any((tmp_path / "kept").iterdir()) and not (tmp_path / "~").exists()


def test_an_edited_case_is_judged_anew(tmp_path, course, graded):
    folder = wrong(tmp_path / "s", "len(calls) == 7")
    assert graded(folder, "-q", "dots")["score"] == 1
    write(course, {"dots/some.yaml": DOTS.replace("6", "7")})
    assert graded(folder, "-q", "dots")["score"] == 0


@pytest.mark.parametrize(
    "damage",
    [
        swept(lambda data: b""),
        swept(lambda data: data[:-9]),
        lambda data: data.replace(b"closest_dot", b"farthest_dt"),
    ],
    ids=["emptied", "cut", "changed"],
)
def test_a_damaged_cache_changes_nothing(tmp_path, graded, damage):
    folder = submission(tmp_path / "s")
    first = graded(folder)
    for path in (tmp_path / "cache").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert graded(folder) == first


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path, graded):
    folder, file = submission(tmp_path / "s"), write(tmp_path, {"file": "text"}) / "file"
    assert graded(folder, cache=file / "cache") == graded(folder, cache="")


def test_runs_that_share_a_cache_keep_their_own_results(tmp_path, graded):
    folders = [submission(tmp_path / "a" / "s"), wrong(tmp_path / "b" / "s", "len(calls) == 6")]
    with ThreadPoolExecutor(2) as pool:
        scores = [result["score"] for _ in range(2) for result in pool.map(graded, folders)]
    assert scores == [3, 2, 3, 2]


@pytest.mark.parametrize("mode", ["rb", "ab"])
def test_a_submission_cannot_open_the_cache_even_in_its_own_folder(tmp_path, graded, mode):
    cache = tmp_path / "s" / "cache"
    opens = f"[open(p, {mode!r}) for p in __import__('glob').glob({str(cache / '*')!r})]"
    result = graded(wrong(tmp_path / "s", "True", opens), "-q", "dots", cache=cache)
    if not result["protections"]["landlock"]:
        pytest.skip("This system has no Landlock.")
    assert "PermissionError" in result["questions"][0]["cases"][0]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have other folders.")
def test_only_grading_uses_the_users_cache_and_it_drops_old_entries(tmp_path, course, monkeypatch):
    monkeypatch.delenv("GRADER_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    folder, cache = submission(tmp_path / "class" / "s"), tmp_path / "home" / "search-grader"
    assert run("batch", folder.parent, "--course", course, "--out", tmp_path / "out").status == 0
    assert not cache.exists()
    assert run("grade", folder, "--course", course, "-q", "dots").status == 0
    assert cache.stat().st_mode & 0o077 == 0
    for name in ("old.grader-cache", "notes.txt"):
        os.utime(write(cache, {name: ""}) / name, (0, 0))
    assert run("grade", folder, "--course", course, "-q", "food").status == 0
    assert (cache / "notes.txt").exists() and not (cache / "old.grader-cache").exists()
