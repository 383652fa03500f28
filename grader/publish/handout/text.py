"""The assignment's page, put together from the text of the chosen questions."""

import re
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from grader.course.document import read_text
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.packaged import DATA, own_folder, packaged_courses
from grader.course.solutions import is_ours, tested
from grader.grading.check import Check

QUESTION = "question.md"
SHARED = "text"
INCLUDE = re.compile(r"(?mi)^<!-- *include: *(.*?) *--> *$\n?")
CONDITION = re.compile(r"(?mi)^<!-- *if: *(.*?) *--> *\n((?:.*\S.*\n?)*)")
STAMP = (
    "<!-- Made from the files in test_cases by docs/make_assignment.py. Edit those. {:08x} -->\n"
)


class Page:
    """Each shared text comes once, where it is first included."""

    def __init__(self, chosen: Iterable[str]) -> None:
        self._chosen = {id.lower() for id in chosen}
        self.included: list[Path] = []

    def text_of(self, path: Path, folders: Iterable[Path]) -> str:
        """`folders` are those in which a shared text is looked for."""
        if path in self.included or not path.is_file():
            return ""
        self.included.append(path)
        folders = list(folders)

        def include(match: re.Match[str]) -> str:
            name = f"{match[1].removesuffix('.md')}.md"
            if found := next(filter(Path.is_file, (folder / name for folder in folders)), None):
                return self.text_of(found, folders)
            message = f"It includes '{match[1]}', but there is no {folders[0] / name}. Add that."
            raise CourseError.at(path, None, message)

        def condition(match: re.Match[str]) -> str:
            if self._chosen.issuperset(re.findall(r"[\w.-]+", match[1].lower())):
                return match[2]
            return ""

        text = CONDITION.sub(condition, _read(path))
        return INCLUDE.sub(include, text).strip("\n") + "\n\n"


def assignment_text(course: Course[Check]) -> str:
    """The course's own docs/assignment.md, if someone wrote one, and else its questions' text."""
    path = own_folder(course.path, "docs/assignment.md")
    if not path:
        return assembled(course)
    written = _read(path)
    if not written or written == stamped(written.partition("\n")[2]):
        return assembled(course)
    taken = [id for id in course.files if course.home(id) is not course]
    page = Page(course.files)
    more = "".join(_question(page, course, id) for id in taken)
    if not more:
        return written
    return f"{written.rstrip()}\n\n{_tidy(more)}"


def assembled(course: Course[Check]) -> str:
    """The page, from the introduction, the text of each question and the closing text."""
    page = Page(course.files)
    folders = shared_folders(course)
    start = page.text_of(folders[0] / "introduction.md", folders)
    if not start.startswith("# "):
        start = f"# {' '.join(course.settings.title.split())}\n\n{start}"
    questions = "".join(_question(page, course, id) for id in course.files)
    return _tidy(start + questions + page.text_of(folders[0] / "closing.md", folders))


def question_text(course: Course[Check], id: str) -> tuple[str, str]:
    """One question's own text, and the shared texts that it includes."""
    assignment = assignment_text(course)
    if assignment != assembled(course) and (section := _section_on(course, id, assignment)):
        return section, ""
    whole = Page(course.files)
    _question(whole, course, id)
    shared = [path for path in whole.included if path.name != QUESTION]
    page = Page(course.files)
    folders = shared_folders(course)
    page.text_of(folders[0] / "introduction.md", folders)  # What it includes is about no question.
    background = "".join(page.text_of(p, [p.parent, *folders]) for p in shared)
    return _question(page, course, id), background


def _section_on(course: Course[Check], id: str, assignment: str) -> str:
    """The part of a written page whose heading has the question's id or title."""
    headings = list(re.finditer(r"(?m)^(#{2,6}) (.*)", _without_code(assignment)))
    names = [f"`{id}`", course.question(id).title, id]
    for name in filter(None, names):
        for n, heading in enumerate(headings):
            if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", heading[2]):
                ends = [h.start() for h in headings[n + 1 :] if len(h[1]) <= len(heading[1])]
                return assignment[heading.start() : min(ends, default=None)]
    return ""


def _without_code(text: str) -> str:
    """The same text, with spaces in place of each block of code."""
    return re.sub(r"(?s)```.*?```", lambda block: " " * len(block[0]), text)


def stamped(text: str) -> str:
    """With a first line that tells an untouched copy from one that an instructor has edited."""
    return STAMP.format(zlib.crc32(b" ".join(text.encode().split()))) + text


def shared_folders(course: Course[Check]) -> list[Path]:
    """Ours comes last, for a question that was copied from it."""
    return [course.path.parent / SHARED, DATA / "test_cases" / SHARED]


def question_file(course: Course[Check], id: str) -> Path | None:
    """The last one in the question's folders of cases."""
    places = [course.path.parent / entry for entry in course.question(id).cases or (id,)]
    paths = [place / QUESTION for place in (course.path.parent / id, *places)]
    return next(filter(Path.is_file, reversed(paths)), None)


def _question(page: Page, course: Course[Check], id: str) -> str:
    for home in (course, course.home(id)):
        if path := question_file(home, id):
            return page.text_of(path.resolve(), shared_folders(home))
    if not is_ours(course, id) or "default" not in packaged_courses():
        return _task(course, id)
    # Cases of one's own for a function of ours get our text about that function.
    ours = _default_course()
    first = {name: other for other in reversed(ours.files) for name in tested(ours, other) or ()}
    alike = [first[name] for name in tested(course, id) or () if name in first]
    paths = filter(None, (question_file(ours, other) for other in alike))
    return "".join(page.text_of(path, shared_folders(ours)) for path in paths)


def _task(course: Course[Check], id: str) -> str:
    """The text of a question that has none: where to find its stubs."""
    names = [(module, name) for module, name in tested(course, id) or () if name]
    lines = [f"In `{module}.py`, write `{name}` as its stub says." for module, name in names]
    if not lines:
        return ""
    return "\n".join([f"## `{id}`", "", *lines, "", ""])


@cache
def _default_course() -> Course[Check]:
    return Course(packaged_courses()["default"])


def _read(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


def _tidy(text: str) -> str:
    """One empty line between paragraphs. Blocks of code stay as they are."""
    pieces = text.split("```")
    pieces[::2] = [re.sub(r"\n{3,}", "\n\n", piece) for piece in pieces[::2]]
    return "```".join(pieces).strip("\n") + "\n"
