"""A notebook is accepted wherever a Python file is."""

import csv
import json
import zipfile

import pytest
from publish_support import TWICE, course_of, on_gradescope, succeeds, unpacked_package, verify
from support import invoke, write
from sweeps import swept

from grader import notebook
from grader.assignment import grade, open_course

STUB = "def f(n):\n    raise NotImplementedError\n"


def saved(*cells, output=""):
    """A notebook of a title and these code cells, so that the first of them is cell 2."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": output}]
    listed = [{"cell_type": "markdown", "metadata": {}, "source": "# Homework"}]
    for cell in cells:
        lines = cell.splitlines(keepends=True)
        listed.append({"cell_type": "code", "metadata": {}, "source": lines, "outputs": outputs})
        outputs = []
    return json.dumps(
        {"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {"course.yaml": "questions: [{id: q, points: 2, forbid: [while]}]"}
    return course_of(tmp_path_factory.mktemp("notebooks"), files=files)


def case_of(course, folder, files, **options):
    (case,) = grade(write(folder, files), open_course(course), **options).cases
    return case


@pytest.mark.parametrize(
    ("cell", "x"),
    [
        ("%matplotlib inline\n!echo it's (open\nx = 1", 1),
        ("x = (7\n     % 4)\n%pwd", 3),
        ("x = 7 \\\n% 4\n!ls", 3),
        ("!ls\nx = '''\n%a\n!b\nc?'''", "\n%a\n!b\nc?"),
        ("x = (1\n != 2)\nlen?\n??len\nstr.*fi*?", True),
        ("%%time\nx = 1", 1),
        ("%time x = 1", 1),
        ("x = %time 1", 1),
        ("x = 1\nfiles = !ls\na, b = %sx ls", 1),
        ("if True:\n    !pip install \\\n  numpy\nx = 1  # why?", 1),
        ("  x = 1\r\n  x += 1", 2),
        ("%%bash\nx=1", None),
        ("%%writefile other.py\nx = 1", None),
        ("x = 1\ndef broken(:", None),
    ],
)
def test_magics_are_skipped_and_python_is_kept(cell, x):
    variables = {}
    exec(notebook.script_of("m.ipynb", saved(cell)), variables)
    assert variables.get("x") == x


def test_both_versions_of_the_format_are_read():
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = 1\n", "y = 2"]}]}]}
    new = {"cells": [{"cell_type": "code", "source": "x = 1\ny = 2"}, {"cell_type": "unheard of"}]}
    for data in (json.dumps(old).encode("utf-8-sig"), json.dumps(new).encode()):
        assert notebook.script_of("m.ipynb", data).endswith("\nx = 1\ny = 2\n")


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"3", b"{}", b'{"cells": [1]}', b"\xff", b"[" * 10**5, saved("x")[:-9]],
    ids=range(8),
)
def test_a_broken_notebook_is_refused_in_words(data):
    with pytest.raises(notebook.BadNotebook, match="cannot be read as a notebook"):
        notebook.script_of("m.ipynb", data)


@pytest.mark.parametrize("in_process", [False, True])
def test_failing_cells_do_not_stop_later_ones(course, tmp_path, in_process):
    cells = ["1 / 0", "def (", "input()", "exit()", "from helper import two\ndisplay(two)"]
    files = {
        "work.ipynb": saved(*cells, "def f(n):\n    return two * n"),
        "helper.ipynb": saved("raise ValueError", "two = 2"),
        "work.py": STUB,
    }
    assert case_of(course, tmp_path, files, in_process=in_process).status == "passed"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["x = 1", "%time\ndef f(n):\n    return n / 0"], "(work.ipynb, cell 3, line 3)"),
        (["x = 1", "def f(n):\n    return n +"], "(work.ipynb, cell 3, line 2)"),
        (["x = 1\n1 / 0\n" + TWICE], "division by zero (work.ipynb, cell 2, line 2)"),
        (["1 / 0"], "work.ipynb does not define f"),
        (["def g(:", "def f(n): return g(n)"], "at work.ipynb, cell 2, line 1, with SyntaxError"),
        (["x = 1", "def f(n):\n    while 1: return 2 * n"], "(work.ipynb, cell 3, line 2)"),
    ],
)
def test_messages_name_the_cell_and_the_line(course, tmp_path, cells, words):
    assert words in case_of(course, tmp_path, {"work.ipynb": saved(*cells)}).message


def test_the_command_takes_the_notebook_itself_and_explains_a_broken_one(course, tmp_path):
    path = write(tmp_path, {"work.ipynb": saved(TWICE)}) / "work.ipynb"
    succeeds("grade", path, "--course", course)
    path.write_bytes(saved(TWICE)[:-20])
    done = invoke("grade", path, "--course", course)
    assert done.status == 1
    assert "work.ipynb cannot be read as a notebook" in done.out


def test_a_written_file_beats_the_notebook_beside_it(course, tmp_path):
    files = {"work.py": TWICE, "work.ipynb": saved("def f(n): return 0")}
    assert case_of(course, tmp_path, files).status == "passed"


def test_a_notebook_beats_its_own_export(course, tmp_path):
    files = {"work.py": f"get_ipython().system('ls')\n{TWICE}", "work.ipynb": saved("!ls", TWICE)}
    assert case_of(course, tmp_path, files).status == "passed"


def test_similarity_reads_notebooks(course, tmp_path):
    code = "def f(n):\n" + "".join(
        f"    n = n {op} max(n, {k})\n" for k, op in enumerate("+-*%&|" * 5)
    )
    files = {"ann/work.ipynb": saved("!ls", code), "bob/work.py": code, "cat/work.py": TWICE}
    out = tmp_path / "out"
    succeeds("similarity", write(tmp_path / "in", files), "--course", course, "--out", out)
    (table,) = out.glob("*.csv")
    assert {"ann", "bob"} <= set(table.read_text(encoding="utf-8").splitlines()[1].split(","))


def test_a_class_may_hand_in_notebooks(course, tmp_path):
    wrong = saved("x = 1", "def f(n):\n    return n / 0")
    files = {
        "big/work.ipynb": saved(TWICE, output="x" * 21_000_000),
        "broken/work.ipynb": b'{"cells": [',
        "copy/work-1.ipynb": saved(TWICE),
        "copy/.ipynb_checkpoints/work-checkpoint.ipynb": wrong,
        "exported/work.ipynb": saved(TWICE, "f(1)"),
        "exported/work.py": f"get_ipython().system('ls')\n{TWICE}",
        "same/work.ipynb": saved(TWICE, "def plot(): f(1)"),
        "same/work.py": TWICE,
        "helper/work.py": "from mine import f",
        "helper/mine.ipynb": saved(TWICE),
        "misnamed/work.py": STUB,
        "misnamed/Untitled.ipynb": saved(TWICE),
        "stub/work.ipynb": saved(TWICE),
        "stub/work.py": STUB,
        "two/work.ipynb": wrong,
        "two/work.py": TWICE,
        "wrong/work.ipynb": wrong,
    }
    out = tmp_path / "out"
    invoke("batch", write(tmp_path / "in", files), "--course", course, "--out", out, "-j", 1)
    with (out / "grades.csv").open(encoding="utf-8-sig") as table:
        rows = {row["id"]: (row["status"], row["score"]) for row in csv.DictReader(table)}
    assert rows.pop("broken")[0] == "corrupt"
    assert rows.pop("misnamed") == rows.pop("two") == ("held", "")
    assert rows.pop("wrong") == ("graded", "0")
    assert rows == dict.fromkeys(
        ["big", "copy", "exported", "helper", "same", "stub"], ("graded", "2")
    )
    page = (out / "staff/wrong.code.html").read_text(encoding="utf-8")
    assert ">work.ipynb, cell 3, line 2</a>" in page
    assert "return n / 0</mark>" in page


def test_a_canvas_upload_is_graded_and_gets_its_feedback_as_a_notebook(course, tmp_path):
    name = "studenta_4821_903311_work-2.ipynb"
    download = write(tmp_path / "in", {name: saved(TWICE)})
    succeeds("batch", download, "--course", course, "--out", tmp_path / "out", "-j", 1)
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        (cell,) = json.loads(archive.read("studenta_4821_903311_feedback.ipynb"))["cells"]
    assert "2 / 2" in cell["source"]


def test_a_package_grades_a_notebook(course, tmp_path):
    root = unpacked_package(course, tmp_path / "g")
    assert on_gradescope(root, {"work.ipynb": saved("!ls", TWICE)})[1]["score"] == 2


@pytest.mark.parametrize("has_stub", [swept(False), True])
def test_the_solution_and_the_stub_may_be_notebooks(tmp_path, has_stub):
    marked = "def f(n):\n    # BEGIN SOLUTION\n    return two * n\n    # END SOLUTION\n"
    files = {"reference/work.ipynb": saved("two = 2", marked)}
    if has_stub:
        files["student/work.ipynb"] = saved("two = 2", STUB)
    course = course_of(tmp_path, files=files)
    (course / "reference/work.py").unlink()
    assert "The course is sound." in verify(course).out
    succeeds("handout", tmp_path / "out", "--course", course)
    (stub,) = (tmp_path / "out/student").glob("work.*")
    assert (stub.suffix == ".ipynb") == has_stub
    assert "two = 2" in stub.read_text()
    assert "two * n" not in stub.read_text()
