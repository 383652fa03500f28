"""`grader verify` finds each way in which a course can go stale."""

import shutil

import pytest
from support import DETOUR, ROOT, invoke, small_course, submission, write
from sweeps import swept

STRENGTH = """\
kind: heuristic_strength
problem: food
layout: |
  %%%%%%%
  %. P .%
  %.   .%
  %%%%%%%
tiers: [{at_most: 30, points: 1}]
"""


def verify(course, *arguments):
    return invoke("verify", "--course", course, "--seeds", 1, *arguments)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    cases = {"ucs/a": DETOUR, "food_heuristic/a": STRENGTH}
    folder = small_course(tmp_path_factory.mktemp("recorded") / "test_cases", cases)
    assert verify(folder, "--record").status == 0
    return folder


@pytest.fixture
def course(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "test_cases")


@pytest.mark.parametrize(
    "chosen", [["-q", "food_heuristic"], swept([])], ids=["one question", "all"]
)
def test_the_packaged_course_is_sound(chosen):
    done = invoke("verify", "--seeds", 1, *chosen)
    assert done.status == 0, done.out


def test_an_edited_case_is_stale_until_recorded_again(course):
    (course / "ucs/a.yaml").write_text(DETOUR.replace("3]", "4]"))
    done = verify(course)
    assert (done.status, "ucs/a: its recorded result is missing or stale" in done.out) == (1, True)
    assert verify(course, "--record").status == 0
    assert verify(course).status == 0


def test_a_weaker_reference_misses_a_tier(course):
    (course / "food_heuristic/a.yaml").write_text(STRENGTH.replace("30", "3"))
    submission(course.parent / "reference", heuristics="food_heuristic = lambda s, p: len(s.food)")
    done = verify(course)
    assert done.status == 1
    assert "the tier of 3 cannot be reached" in done.out
    assert "the reference fails under seed 1" in done.out


def test_solved_stubs_and_changed_signatures_are_found(course):
    stubs = shutil.copytree(ROOT / "student", course.parent / "student")
    shutil.copy(ROOT / "reference/search.py", stubs)
    heuristics = stubs / "heuristics.py"
    heuristics.write_text(heuristics.read_text().replace("(state: FoodState", "(s: FoodState"))
    done = verify(course)
    assert done.status == 1
    assert "ucs: the stubs earn 1 points" in done.out
    assert "the stub has food_heuristic(s, problem)" in done.out


def test_a_folder_of_cases_that_no_course_lists_gets_a_warning(tmp_path):
    course = small_course(tmp_path, {"ucs/detour": DETOUR})
    others = {f"{name}/detour.yaml": DETOUR for name in ("forgotten", "shared", "_draft")}
    others |= {"second.yaml": "questions: [{id: shared, points: 1}]", "policy.yaml": "dropped: []"}
    write(course, others | {"data/settings.yaml": "colour: red"})
    done = invoke("verify", "--course", course, "--record", "--seeds", 1)
    [warning] = [line for line in done.out.splitlines() if line.startswith("Warning")]
    assert "'forgotten' holds cases, but no question uses them" in warning
    assert done.status == 0
