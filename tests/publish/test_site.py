"""The practice site: one build, served as plain files, and one page in a real Chromium."""

import ast
import base64
import json
import os
import re
import shutil
import sys
import zipfile
import zlib
from unittest.mock import patch

import pytest
from batch_support import SOLVED, zipped
from publish_support import CASE, contents
from site_support import Student, served
from support import ROOT, invoke, write

from grader.publish.site.content import to_html
from grader.publish.site.libraries import unzipped
from grader.publish.site.serve import server_for

COURSE = {
    "course.yaml": """\
        title: Twice <i>over</i>
        requirements: [mdurl, psutil]
        questions:
          - {id: twice, title: Doubling, points: 2, seconds: 0.25}
          - {id: cores, points: 1}
          - {id: bfs, points: 1}
          - {id: essay, points: 1, manual: true, files: [essay.md]}
        """,
    "reference/work.py": """\
        def twice(n):
            secret_of_the_solution = 2
            return secret_of_the_solution * n
        """,
    "reference/machine.py": """\
        def has_cores(least):
            import psutil

            return psutil.cpu_count() >= least
        """,
    "inputs.py": """\
        def numbers(random):
            secret_of_the_generator = 10**12
            return (random.randrange(secret_of_the_generator),)
        """,
    "twice/question.md": "## Doubling\n\nReturn **twice** the number. <script>alert(1)</script>\n",
    "twice/any.yaml": CASE.replace("work.f", "work.twice"),
    "twice/secret_of_the_case.yaml": "kind: function\nfunction: work.twice\nhidden: true\ncalls: ['7']",
    "cores/one.yaml": "kind: function\nfunction: machine.has_cores\ncalls: ['0', '1000000']",
    "bfs/walk.yaml": "kind: search\nalgorithm: bfs\nlayout: bend",
    "../layouts/bend.lay": "%%%%%\n%P  %\n%%% %\n%.  %\n%%%%%\n",
}
RIGHT = "def twice(n):\n    return n + n\n"
ENDLESS = "def twice(n):\n    while True:\n        try:\n            n += 0\n        except: pass\n"


@pytest.fixture(scope="module")
def cache(request):
    """What npm and pip fetch is kept from one run of the tests to the next."""
    with patch.dict(os.environ, GRADER_CACHE=str(request.config.cache.mkdir("site"))):
        yield


@pytest.fixture(scope="module")
def built(tmp_path_factory, cache):
    """A folder with the `course`, its `site`, and what the command said."""
    folder = tmp_path_factory.mktemp("practice")
    (folder / "course").mkdir()
    course = write(folder / "course", COURSE)
    done = invoke("site", folder / "site", "--course", course)
    assert done.status == 0, done
    (folder / "said").write_text(done.out)
    return folder


@pytest.fixture(scope="module")
def address(built):
    with served(built) as root:
        yield f"{root}site/"


@pytest.fixture(scope="module")
def window(chromium, address):
    """A browser's profile. An error in one of its pages, or a request to another host, is a fault."""
    context = chromium.context.browser.new_context(viewport={"width": 1280, "height": 800})
    context.faults = []
    host = address.removesuffix("site/")
    context.on("weberror", lambda error: context.faults.append(error.error.stack))
    context.on("dialog", lambda dialog: (context.faults.append(dialog.message), dialog.dismiss()))

    def note(request):
        if not request.url.removeprefix("blob:").startswith((host, "data:")):
            context.faults.append(request.url)

    context.on("request", note)
    yield context
    context.close()


@pytest.fixture(scope="module")
def visitor(window, address):
    return Student(window.new_page()).visit(address)


@pytest.fixture
def student(visitor, window):
    visitor.open("twice")
    yield visitor
    faults = window.faults[:]
    window.faults.clear()
    assert faults == []


@pytest.fixture
def other_tab(window):
    """A tab whose download of Python fails, which also spares the time of starting it."""
    page = window.new_page()
    page.route(re.compile(r"\.(zip|bin)\?"), lambda route: route.abort())
    yield Student(page)
    page.close()


def test_a_wrong_answer_is_explained_and_its_mending_passes(student):
    student.write("work.py", "def twice(n):\n    print('<img src=x>', 6 * 7)\n    return n // 0\n")
    assert "0 / 2" in student.grade()
    report = student.report_text()
    assert "ZeroDivisionError" in report and "twice(" in report and "<img src=x> 42" in report
    assert "grader grade" not in report

    student.page.click("#files button:text('search.py')")
    student.report.locator(".trace").get_by_role("link", name="work.py, line 3").click()
    student.page.wait_for_selector(".cm-focused .cm-activeLine:has-text('return n // 0')")
    student.page.keyboard.press("Shift+End")
    student.page.keyboard.type("return n + n")
    assert "You have changed your code" in student.outcome()
    assert "2 / 2" in student.grade()
    assert student.page.inner_text("#questions [aria-current] .score") == "2/2"


@pytest.mark.sweep
def test_an_endless_loop_meets_the_limit_even_if_it_swallows_exceptions(student):
    student.write("work.py", ENDLESS)
    assert "0 / 2" in student.grade()
    assert "Timed out" in student.report_text()
    student.write("work.py", RIGHT)
    assert "2 / 2" in student.grade()


@pytest.mark.sweep
def test_stop_and_a_dead_interpreter_need_no_reload(student):
    student.open("bfs")
    student.write("search.py", "def breadth_first_search(problem):\n    while True: pass\n")
    student.start_grading()
    student.page.wait_for_selector("#place button")
    student.page.click("#stop")
    assert re.search(r"(?s)You stopped your code.*search.py, line 2", student.outcome())

    student.open("twice")
    deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
    student.write("work.py", deep + "twice = functools.cache(lambda n: twice(n + 1))\n")
    assert "recursion was too deep" in student.grade()
    student.write("work.py", RIGHT)
    assert "2 / 2" in student.grade()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("import mdurl", "2 / 2"),
        ("import sys; n = min(n, sys.maxsize)", "2 / 2"),
        ("import psutil", "needs the library psutil"),
        ("import tkinter", "needs the library tkinter"),
        ("import threading; threading.Thread().start()", "needs threads"),
        ("n = len(range(n))", "needs 64-bit numbers"),
        ("import no_such_library", "0 / 2"),
    ],
)
def test_what_only_a_browser_lacks_fails_no_right_program(student, line, said):
    student.write("work.py", f"def twice(n):\n    {line}\n    return n + n\n")
    assert said in student.grade()


def test_a_question_that_cannot_run_is_named_and_its_page_says_what_to_do(student, built):
    said = (built / "said").read_text()
    assert re.findall(r"The question (\w+) cannot run in a browser", said) == ["cores"]
    assert re.findall(r"The library (\w+) has no wheel", said) == ["psutil"]
    student.open("cores")
    assert "grader -q cores" in student.page.inner_text("#task")
    assert student.page.is_disabled("#grade")
    assert student.page.inner_text("#total").endswith("/ 3")


def test_a_student_watches_their_own_search_in_a_maze(student):
    student.open("bfs")
    student.write("search.py", SOLVED.decode())
    student.page.click("[data-view=watch]")
    student.page.select_option("#input", "bend")
    student.page.click("#run")
    replay = student.page.frame_locator("#watch iframe")
    replay.locator(".player[tabindex] .stage").wait_for()
    assert int(replay.locator("input[type=range]").get_attribute("max")) >= 12


def test_the_downloaded_zip_is_graded_by_batch_and_loads_again(student, built, tmp_path):
    code = RIGHT + "# Grüße, 李\n"
    student.write("work.py", code)
    with student.page.expect_download() as download:
        student.page.click("#download")
    download.value.save_as(zip := tmp_path / "class" / "ada.zip")
    arguments = ["--course", built / "course", "--out", tmp_path / "out", "-j", 1, "-q", "twice"]
    done = invoke("batch", zip.parent, *arguments)
    assert done.status == 0, done
    result = json.loads((tmp_path / "out" / "results" / "ada.json").read_text())
    assert result["questions"][0]["score"] == 2

    student.page.click("#reset")
    student.page.click("dialog [value=no]")
    assert student.code() == code
    student.page.click("#reset")
    student.page.click("dialog [value=yes]")
    student.page.wait_for_selector(".cm-line:has-text('NotImplementedError')")
    student.page.set_input_files("#zip", zip)
    student.page.wait_for_selector("#banner-zip.good")
    assert student.code() == code


def test_a_zip_from_elsewhere_asks_first_and_a_bad_one_changes_nothing(student, tmp_path):
    student.write("work.py", RIGHT)
    mine = b"\xef\xbb\xbf# mine\r\n"
    bad = {"damaged": b"PK\x03\x04", "no file of this course": zipped({"notes.txt": b""})}
    for reason, data in bad.items():
        student.page.set_input_files("#zip", write(tmp_path, {"a.zip": data}) / "a.zip")
        student.page.wait_for_selector(f"#banner-zip.bad:has-text('{reason}')")
        assert student.code() == RIGHT
    data = zipped({"p/old/work.py": b"# old", "p/student/work.py": mine, "__MACOSX/work.py": b"\0"})
    student.page.set_input_files("#zip", write(tmp_path, {"b.zip": data}) / "b.zip")
    student.page.click("dialog [value=yes]")
    student.page.wait_for_selector("#banner-zip.good")
    assert student.code() == "# mine\n"


@pytest.mark.sweep
def test_work_survives_a_reload_and_is_shared_by_tabs_but_not_by_sites(
    student, other_tab, address, built
):
    student.write("work.py", "# one")
    other_tab.visit(address + "#q=twice")
    assert other_tab.code() == "# one"
    other_tab.write("work.py", "# two")
    student.page.wait_for_selector(".cm-line:has-text('# two')")
    student.write("machine.py", "# three")
    other_tab.page.reload()
    other_tab.page.wait_for_selector(".cm-line:has-text('# two')")
    other_tab.open("cores")
    assert other_tab.code() == "# three"

    # The same address with other stubs is a rebuilt site, and with another title another course.
    page = (built / "site" / "index.html").read_text(encoding="utf-8")
    rebuilt = page.replace("NotImplementedError", "NotImplementedError()")
    write(built / "site", {"rebuilt.html": rebuilt.encode()})
    write(built / "site", {"other.html": page.replace("Twice ", "Thrice ").encode()})
    assert other_tab.visit(address + "rebuilt.html#q=twice").code() == "# two"
    assert "def twice" in other_tab.visit(address + "other.html#q=twice").code()
    shutil.copytree(built / "site", built / "elsewhere")
    assert "def twice" in other_tab.visit(address + "../elsewhere/#q=twice").code()


@pytest.mark.sweep
def test_the_page_says_when_it_cannot_save_or_cannot_load_python(student, other_tab, address):
    other_tab.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Forbidden'); }})"
    )
    other_tab.visit(address + "#q=twice").write("work.py", RIGHT)
    assert "cannot save your work" in other_tab.page.inner_text("#banners")
    assert "Python could not be loaded" in other_tab.grade()
    assert other_tab.code() == RIGHT


def test_the_keyboard_can_leave_the_editor_and_a_tablet_shows_all(student):
    student.write("work.py", "pass")
    for key in ("Home", "Tab", "Escape", "Tab"):
        student.page.keyboard.press(key)
    assert student.code() == "    pass"
    assert student.page.evaluate("document.activeElement.id") == "reset"
    student.page.set_viewport_size({"width": 768, "height": 1024})
    for part in ("#task", "#editor", "#grade", "#download"):
        box = student.page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= 768 and box["y"] + box["height"] <= 1024, part
    student.page.set_viewport_size({"width": 1280, "height": 800})


def test_an_instructors_text_stays_text(student):
    student.page.click("[data-view=task]")
    assert student.page.inner_text("#top h1") == "Twice <i>over</i>"
    assert "Return twice the number. <script>alert(1)</script>" in student.page.inner_text("#task")
    assert "<img" not in to_html("![A plot](https://example.org/plot.png)")


def unpacked(name, data):
    """Each file in turn, also those in archives and the packed answers of recordings."""
    yield name, data
    if name.endswith(".zip"):
        for inner, content in unzipped(data).items():
            yield from unpacked(inner, content)
    elif name.endswith(".reference.json") and (answers := json.loads(data).get("answers")):
        yield name, zlib.decompress(base64.b64decode(answers))


def test_the_site_is_small_and_holds_no_solution_hidden_case_or_generator(built):
    files = {str(name): data for name, data in contents(built / "site").items()}
    assert sum(map(len, files.values())) < 20e6
    every = [found for name, data in files.items() for found in unpacked(name, data)]
    assert "test_cases/twice/any.reference.json" in dict(every)
    assert [name for name, data in every if b"secret_of_the" in name.encode() + data] == []
    assert [name for name, _ in every if re.search(r"(^|/)reference/|^work/", name)] == []


def test_the_site_has_each_library_that_grading_or_a_report_may_import(built):
    """Some are imported only for a rare kind of failure, which no rehearsal meets."""
    packages = ("course", "grading", "kinds", "reports", "search", "values", "worlds")
    paths = [path for name in packages for path in (ROOT / "grader" / name).rglob("*.py")]
    imported = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    with zipfile.ZipFile(built / "site" / "libraries.zip") as archive:
        there = {name.split("/")[3] for name in archive.namelist() if name.startswith("lib/")}
    # pytest comes with a course that has a test file.
    assert imported - there - sys.stdlib_module_names == {"grader", "pytest", "_pytest"}


def fake_program(folder, name, code):
    write(folder, {name: f"#!{sys.executable}\nimport sys\n{code}\n"})
    (folder / name).chmod(0o755)


@pytest.mark.skipif(os.name == "nt", reason="The stand-ins for npm are scripts.")
@pytest.mark.parametrize(
    ("npm", "said"),
    [
        (None, "Install Node.js"),
        ("sys.exit('npm error network')", "npm could not fetch"),
        ("open(sys.argv[-1] + '/pyodide.tgz', 'w').write('other')", "the expected hash"),
    ],
)
def test_a_failed_fetch_leaves_an_earlier_site_whole(built, tmp_path, monkeypatch, npm, said):
    site = shutil.copytree(built / "site", tmp_path / "site")
    before = contents(site)
    fake_program(tmp_path / "bin", "node", "")
    if npm:
        fake_program(tmp_path / "bin", "npm", npm)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("GRADER_CACHE", "")
    done = invoke("site", site, "--course", built / "course")
    assert done.status == 2 and said in done.err
    assert contents(site) == before


def test_a_folder_that_is_no_site_is_never_replaced(tmp_path):
    folder = write(tmp_path, {"index.html": "Mine"})
    done = invoke("site", folder)
    assert done.status == 2 and "Choose a new folder" in done.err
    assert [path.read_text() for path in folder.iterdir()] == ["Mine"]


def test_the_server_listens_on_this_machine_alone(tmp_path):
    with server_for(tmp_path, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
