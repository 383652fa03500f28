"""A hand-out: a project that installs and grades by itself."""

import json
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from grader.classroom.handout import Files
from grader.classroom.handout.course import course_files, spare_layouts, visible_parts
from grader.classroom.handout.program import DISTRIBUTION, grader_files, requirements, template
from grader.classroom.handout.stubs import stub_files
from grader.course.load import Course
from grader.course.packaged import DATA, beside
from grader.grading.check import Check
from grader.grading.selection import Part
from grader.record import points

TEMPLATES = Path(__file__).parent / "templates"
PAGES = ("docs/assignment.md", "docs/seeing.md")
AS_THEY_ARE = {
    ".gitignore": "gitignore",
    ".github/workflows/grade.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
}


def handout_files(course: Course[Check], stubs: Path) -> Files:
    parts = visible_parts(course)
    files = spare_layouts(course) | course_files(course, parts) | stub_files(course, stubs)
    files |= {page: beside(course.path, page, DATA).read_bytes() for page in PAGES}
    files[PAGES[0]] = _with_points(files[PAGES[0]], course, parts)
    files["README.md"] = _readme(course, parts)
    files["pyproject.toml"] = _pyproject(files)
    files |= {name: template(TEMPLATES / source) for name, source in AS_THEY_ARE.items()}
    return files | grader_files()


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
        *(f"| `{q.id}` | {points(q.points)} | {tiers.get(q.id, '')} |" for q in course.questions),
    ]
    # A hand-out can be made from a hand-out, whose page has the table already.
    first, *rest = page.replace(b"\r\n", b"\n").split(b"\n## ")
    rest = [section for section in rest if not section.startswith(b"Points in this course")]
    return b"\n## ".join([first + "\n".join(["", *table, ""]).encode(), *rest])


def _readme(course: Course[Check], parts: Sequence[Part]) -> bytes:
    hidden = ""
    if sum(len(part.items) for part in parts) < sum(map(len, course.files.values())):
        here = points(sum(part.question.points for part in parts))
        total = points(sum(question.points for question in course.questions))
        hidden = f"\nIt also runs hidden cases. The cases here cover {here} of the {total} points."
    title = " ".join(course.settings.title.split())
    return template(
        TEMPLATES / "README.md", title=title, question=parts[0].question.id, hidden=hidden
    )


def _pyproject(files: Files) -> bytes:
    about, needed = metadata.metadata(DISTRIBUTION), dict.fromkeys([*requirements(), "pytest>=8"])
    tops = {name.partition("/")[0] for name in files}
    data = [folder for folder in ("test_cases", "layouts", "docs") if folder in tops]
    return template(
        TEMPLATES / "pyproject.txt",
        name=DISTRIBUTION,
        version=about["Version"],
        python=about["Requires-Python"],
        dependencies=json.dumps(list(needed), indent=2),
        data="\n".join(f'{folder} = "grader/packaged/{folder}"' for folder in data),
    )
