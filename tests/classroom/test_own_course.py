"""A course of one's own: `grader new`, taken questions, and hand-outs of only what was chosen."""

import shutil

import pytest
from support import ROOT, invoke, run_json, scores, small_course, with_bytecode, write

from grader.assignment import grade, open_course
from grader.classroom.running.course_data import pack
from grader.course.errors import CourseError
from grader.course.expected import definitions
from grader.publish.handout.project import handout_files
from grader.publish.handout.text import assembled, assignment_text, stamped


def doubling(factor, module="twice"):
    """Two of these have an inputs.py each, with a function of the same name."""
    return {
        "inputs.py": f"def numbers(random):\n    return (random.randrange(9) * {factor},)\n"
        f"def same(*results):\n    return len(set(results[-2:])) == 1\n",
        f"reference/{module}.py": f'def f(x):\n    """Times {factor}."""\n    return x * {factor}\n',
        f"{module}/some.yaml": f"kind: function\nfunction: {module}.f\n"
        "generate: {count: 5, from: inputs.numbers}\n",
        f"{module}/question.md": f"<!-- include: sums -->\r\n## Write {module}\r\n".encode(),
        "text/sums.md": f"About {factor}.\n",
        "text/unused.md": "Unused.\n",
    }


def succeeds(*arguments, **options):
    done = invoke(*arguments, **options)
    assert done.status == 0, done.out + done.err
    return done


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    theirs = "limits: {seconds: 7, memory_mb: 900}\nquestions: [{id: thrice, points: 3}]"
    write(folder / "other", doubling(3, "thrice") | {"course.yaml": theirs})
    listed = """\
        questions:
          - {id: twice, points: 2}
          - {From: ../other, id: thrice, title: Taken}
          - {from: default, id: closest_dot, scale_to: 10}
        """
    course = write(folder / "mine", doubling(2) | {"course.yaml": listed})
    write(folder / "work", {"twice.py": "f = lambda x: 2 * x", "thrice.py": "f = lambda x: 3 * x"})
    for name in ("problems.py", "search.py"):
        shutil.copy(ROOT / "reference" / name, folder / "work")
    return course


def test_a_taken_question_brings_its_keys_and_limits(mixed):
    course = open_course(mixed)
    taken = course.question("thrice")
    assert (taken.points, taken.title, taken.seconds) == (3, "Taken", 7)
    assert course.settings.limits.memory_mb == 900


@pytest.mark.sweep
def test_verify_uses_each_questions_own_solutions(mixed):
    assert "15 in all" in succeeds("verify", "--course", mixed, "--record", "--seeds", 1).out
    assert not list((mixed.parent / "other").rglob("*.json"))


def test_the_hand_out_and_the_copy_for_a_cluster_grade_alike(mixed, tmp_path):
    course, work = open_course(mixed), mixed.parent / "work"
    files = handout_files(course)
    page = files["docs/assignment.md"].decode()
    assert all(text in page for text in ("About 2.", "About 3.", "Write thrice", "closest dot"))
    assert not any(text in page for text in ("Unused", "genetic", "corners", "<!--"))
    stubs = {n: definitions(data) for n, data in files.items() if n.startswith("student/")}
    assert stubs == {
        "student/__init__.py": set(),
        "student/twice.py": {"f"},
        "student/thrice.py": {"f"},
        "student/problems.py": {"path_to_closest_dot"},
    }
    assert not [name for name, data in files.items() if b"return x *" in data or "starter/" in name]
    for name, copy, seed in (("handout", files, None), ("packed", pack(course), 5)):
        result = grade(work, open_course(write(tmp_path / name, copy)), seed=seed)
        assert scores(result) == {"twice": 2, "thrice": 3, "closest_dot": 10}


@pytest.mark.parametrize(
    ("entry", "says"),
    [
        ("{from: nowhere, id: ucs}", "There is no course"),
        ("{from: default, id: usc}", "Did you mean 'ucs'"),
        ("{from: course.yaml, id: ucs}", "leads back to this course"),
        ("{from: [a, b], id: ucs}", "one course"),
        ("{from: default, id: ucs, points: 0, scale_to: 3}", "cannot be scaled"),
    ],
)
def test_a_bad_entry_is_named_with_its_line(tmp_path, entry, says):
    with pytest.raises(CourseError, match=f"line 2: .*{says}"):
        open_course(write(tmp_path, {"course.yaml": f"questions:\n  - {entry}\n"}))


def test_the_whole_assignment_is_current_and_an_edited_copy_is_used(tmp_path):
    page = (ROOT / "docs/assignment.md").read_text(encoding="utf-8")
    assert page == stamped(assembled(open_course())), "Run python docs/make_assignment.py"
    files = {"course.yaml": "questions: [{from: default, id: ucs}]", "docs/assignment.md": page}
    assert "genetic" not in assignment_text(open_course(write(tmp_path, files)))
    write(tmp_path, {"docs/assignment.md": page + "Due on Friday.\n"})
    assert "Due on Friday." in assignment_text(open_course(tmp_path))


def test_a_new_course_is_sound_and_says_what_to_type(tmp_path):
    course = tmp_path / "course"
    succeeds("new", course)
    write(tmp_path, {"student/stats.py": "def median(numbers): return 'not a stub'"})
    succeeds("verify", "--course", ".", "--seeds", 1, cwd=course)
    for command in (["verify"], ["similarity", tmp_path / "student", "--out", tmp_path / "pairs"]):
        done = invoke(*command, cwd=course)
        assert (done.status, "--course ." in done.err) == (2, True)
    done = invoke("new", course)
    assert (done.status, "is not empty" in done.err) == (2, True)
    assert invoke("handout", tmp_path / "out", "--course", course).status == 0
    stubs = sorted(path.name for path in (tmp_path / "out/student").iterdir())
    assert stubs == ["routes.py", "stats.py", "tours.py"]
    solved = shutil.copytree(course / "reference", tmp_path / "solved")
    assert run_json(solved, cwd=with_bytecode(tmp_path / "out"))[1]["score"] == 10
    stats = solved / "stats.py"
    stats.write_text(stats.read_text().replace("sorted(numbers)", "sorted(map(int, numbers))"))
    assert run_json(solved, "-q", "median", cwd=tmp_path / "out")[1]["score"] == 0


def test_a_new_course_copies_only_what_its_questions_need(tmp_path):
    succeeds("new", tmp_path, "-q", "closest_dot")
    succeeds("verify", "--course", tmp_path, "--seeds", 1)
    solved = definitions((tmp_path / "reference/search.py").read_bytes())
    assert "breadth_first_search" in solved and not {"astar_search", "best_first_search"} & solved
    assert not (tmp_path / "student/search.py").exists()
    assert "path_to_closest_dot" in assignment_text(open_course(tmp_path))


def test_a_question_with_no_text_is_still_in_the_assignment(tmp_path):
    case = "kind: function\nfunction: stats.mean\ncalls: ['[1]']\n"
    text = assignment_text(open_course(small_course(tmp_path, {"mean/a": case})))
    assert "## `mean`\n\nIn `stats.py`, write `mean`" in text
