"""The docs name only what exists, and list the whole authoring interface."""

import importlib
import re

from support import ROOT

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


def test_the_page_on_ones_own_questions_quotes_the_example_course():
    page = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    course = ROOT / "examples" / "first_course"
    paths = [*course.rglob("*.py"), *course.rglob("*.yaml")]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    blocks = re.findall(r"(?s)```(?:python|yaml)\n(.*?)```", page)
    assert blocks
    assert [block for block in blocks if not any(block in text for text in texts)] == []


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
