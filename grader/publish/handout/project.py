"""A hand-out: a project that installs and grades by itself."""

import json
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from grader.course.given import given_by
from grader.course.load import Course
from grader.course.model import Question
from grader.course.packaged import DATA, beside
from grader.course.requirements import required_by_kinds, requirements_of
from grader.course.rules import rule_sentences
from grader.course.solutions import is_ours
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.answers import with_recordings
from grader.publish.handout.course import spare_layouts, visible_parts
from grader.publish.handout.plugins import plugin_requirements, refuse_solutions
from grader.publish.handout.program import DISTRIBUTION, grader_files, requirements, template
from grader.publish.handout.stubs import starting_files
from grader.publish.handout.text import assignment_text
from grader.record import maximum, points

TEMPLATES = Path(__file__).parent / "templates"
PAGES = ("docs/assignment.md", "docs/seeing.md")
AS_THEY_ARE = {
    ".gitignore": "gitignore",
    ".github/workflows/grade.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
}


def handout_files(course: Course[Check], stubs: Path | None = None) -> Files:
    parts = visible_parts(course)
    refuse_solutions(course)
    files = with_recordings(course, parts) | starting_files(course, parts, stubs)
    text = assignment_text(course).encode()
    ours = b"(seeing.md" in text or any(is_ours(course, id) for id in course.files)
    seeing = beside(course.path, PAGES[1], DATA)
    if seeing.is_file() and (ours or seeing != DATA / PAGES[1]):
        files[PAGES[1]] = seeing.read_bytes()
    if ours or any(name.startswith("layouts/") for name in files):
        files = spare_layouts(course, text + files.get(PAGES[1], b"")) | files
    title = " ".join(course.settings.title.split())
    files[PAGES[0]] = _with_points(text, course, parts)
    files["README.md"] = _readme(course, parts, title, PAGES[1] in files)
    files["pyproject.toml"] = _pyproject(files, libraries(course))
    files |= {name: template(TEMPLATES / source) for name, source in AS_THEY_ARE.items()}
    return files | grader_files()


def libraries(course: Course[Check]) -> list[str]:
    """All that must be installed to grade the course: for the grader, plug-ins and solutions."""
    listed = [*requirements(), *plugin_requirements(course), *requirements_of(course)]
    kinds = [course.case(file.path).kind for files in course.files.values() for file in files]
    return list(dict.fromkeys(listed + required_by_kinds(course, kinds)))


def _with_points(page: bytes, course: Course[Check], parts: Sequence[Part]) -> bytes:
    """The page's text is the instructor's, and may lag behind the course file."""
    tiers = {
        part.question.id: ", ".join(tier for item in part.items for tier in item.case.thresholds())
        for part in parts
    }
    table = [
        "## Points in this course\n",
        "These are the questions that count. Where the text below differs, this table holds.\n",
        "| Question | Points | Tiers: at most |\n|---|---|---|",
        *(f"| `{q.id}` | {_worth(q)} | {tiers.get(q.id, '')} |" for q in course.questions),
    ]
    for question in course.questions:
        if rules := rule_sentences(question):
            table.append(f"\nRules for `{question.id}`: {' '.join(rules)}")
    # A hand-out can be made from a hand-out, whose page has the table already.
    first, *rest = page.replace(b"\r\n", b"\n").split(b"\n## ")
    rest = [section for section in rest if not section.startswith(b"Points in this course")]
    return b"\n## ".join([first + "\n".join(["", *table, ""]).encode(), *rest])


def _worth(question: Question) -> str:
    text = str(points(question.worth))
    if question.extra_credit:
        text += " of extra credit"
    if question.manual:
        text += ", marked by hand"
    if question.files:
        text += f" from `{'`, `'.join(question.files)}`"
    if question.worth != question.points:
        text += f" (each point in the text counts as {points(question.scaled(1))})"
    return text


def _readme(course: Course[Check], parts: Sequence[Part], title: str, seeing: bool) -> bytes:
    remarks = ""
    if any(item.case.hidden for part in select(course) for item in part.items):
        here = maximum(part.question for part in parts)
        total = maximum(course.questions)
        remarks = "\nIt also runs hidden cases, so passing here does not promise full marks."
        if here < total:
            remarks += f" The cases here cover {here} of the {total} points."
    if names := given_by(course).names:
        listed = ", ".join(f"`{name}`" for name in names)
        remarks += (
            f"\n\nThe grader uses its own copies of {listed}, so an edit to them has no effect."
        )
    more = ""
    if seeing:
        more = f" [Seeing your code run]({PAGES[1]}) has replays and debugging too."
    first = min(parts, key=lambda part: part.question.manual).question.id
    return template(
        TEMPLATES / "README.md", title=title, question=first, remarks=remarks, more=more
    )


def _pyproject(files: Files, needed: list[str]) -> bytes:
    about = metadata.metadata(DISTRIBUTION)
    tops = {name.partition("/")[0] for name in files}
    data = [folder for folder in ("test_cases", "layouts", "docs") if folder in tops]
    options = ""
    if any(name.endswith("/conftest.py") for name in files):  # It is for the course's own runs.
        options = " --noconftest"
    return template(
        TEMPLATES / "pyproject.txt",
        options=options,
        name=DISTRIBUTION,
        version=about["Version"],
        python=about["Requires-Python"],
        dependencies=json.dumps(list(dict.fromkeys([*needed, "pytest>=8"])), indent=2),
        data="\n".join(f'{folder} = "grader/packaged/{folder}"' for folder in data),
    )
