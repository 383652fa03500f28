"""The docs name only what exists, and list the whole authoring interface."""

import importlib
import re

from support import ROOT, run, write

from grader import authoring

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_interface_page_lists_exactly_the_authoring_names():
    cells = re.findall(r"(?m)^\| (`.*?) \|", PAGE.partition("## grader.authoring")[2])
    assert sorted(re.findall(r"`(\w+)`", " ".join(cells))) == sorted(authoring.__all__)


def test_the_other_names_on_the_interface_page_exist():
    rows = re.findall(r"(?m)^\| `(grader\.[\w.]+)` \|(.*)", PAGE)
    assert rows
    for module, names in rows:
        assert {*re.findall(r"`(\w+)`", names)} <= {*vars(importlib.import_module(module))}


def test_the_files_that_the_docs_name_exist():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        paths = re.findall(r"`((?:grader|tests|benchmarks)/[\w/.]+\.\w+)`", text)
        assert [path for path in paths if not (ROOT / path).exists()] == [], page.name


def test_the_page_on_ones_own_questions_gives_a_sound_course(tmp_path):
    page = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    solution, generator, heuristic = re.findall(r"(?s)```python\n(.*?)```", page)
    line, calls, _, _, valid, strength = re.findall(r"(?s)```yaml\n(.*?)```", page)
    assert run("new", tmp_path / "c").status == 0
    added = {
        "reference/tours.py": heuristic,
        "inputs.py": generator,
        "course.yaml": line + "  - {id: two_dots_heuristic, points: 3}",
    }
    files = {name: f"{(tmp_path / 'c' / name).read_text()}\n{more}" for name, more in added.items()}
    files |= {"reference/text.py": solution, "longest_word/calls.yaml": calls}
    files |= {"two_dots_heuristic/valid.yaml": valid, "two_dots_heuristic/strength.yaml": strength}
    done = run("verify", "--course", write(tmp_path / "c", files), "--record")
    assert done.status == 0, done


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_the_pages_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8"))
        for path, anchor in links:
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
