"""What the page is told of a course: its questions, their text, and the files to edit."""

import re
from collections.abc import Mapping
from contextlib import suppress

from markdown_it import MarkdownIt
from msgspec import Struct

from grader import notebook
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.model import Question
from grader.course.solutions import tested
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.publish.handout import Files
from grader.publish.handout.text import question_text
from grader.publish.site.rehearse import Finding
from grader.record import points

MAX_SHOWN_BYTES = 100_000
"""A given file that is larger is used in grading, but has no tab."""


class File(Struct):
    """A file of the folder `student`, as it is handed out."""

    name: str
    text: str
    given: bool


class Task(Struct):
    """A question as the page shows it. `text` and `background` are HTML."""

    id: str
    title: str
    points: float
    extra_credit: bool
    manual: bool
    runs_here: bool
    seconds: float
    """The longest time limit among its cases."""
    text: str
    background: str
    file: str
    name: str
    """The function or class in `file` at which the editor opens."""
    watch: list[str]


def student_files(course: Course[Check], handout: Files) -> list[File]:
    """Those that are text, with the ones to edit first."""
    given = given_by(course)
    # A notebook for a marker has text and pictures, which its script would lose.
    marked = {name for question in course.questions for name in question.files}
    stubs = {}
    for path, data in handout.items():
        folder, _, name = path.partition("/")
        is_for_marker = notebook.is_notebook(name) and name in marked
        if folder == "student" and not (name == "__init__.py" or is_for_marker):
            stubs[name] = data
    own = texts_of({name: data for name, data in stubs.items() if not given.replaces(name)})
    files = [File(name, text, given=False) for name, text in own.items()]
    for name, data in given.files.items():
        if len(data) <= MAX_SHOWN_BYTES and (text := _text_of(data)) is not None:
            files.append(File(name, text, given=True))
    return files


def texts_of(files: Files) -> dict[str, str]:
    """The files that an editor can show. A notebook becomes its script, under the name m.py."""
    texts: dict[str, str] = {}
    for name, data in files.items():
        if notebook.is_notebook(name):
            script = name[: -len(notebook.SUFFIX)] + ".py"
            texts.setdefault(script, notebook.script_or_error(name, data))
        elif (text := _text_of(data)) is not None:
            texts[name] = text
    return texts


def _text_of(data: bytes) -> str | None:
    """The text with plain line ends, or None for a file of another kind."""
    if b"\0" not in data:
        with suppress(UnicodeError):
            return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    return None


def task(course: Course[Check], part: Part, findings: Mapping[str, Finding]) -> Task:
    """Describe one question. `part` has only its visible cases, and the points that they give."""
    question = part.question
    finding = findings.get(question.id, Finding())
    text, background = question_text(course, question.id)
    file, name = _place(course, question)
    usual = question.seconds or course.settings.limits.seconds
    return Task(
        id=question.id,
        title=question.title or question.id,
        points=points(question.worth),
        extra_credit=question.extra_credit,
        manual=question.manual,
        runs_here=not finding.obstacle,
        seconds=max((item.case.seconds or usual for item in part.items), default=usual),
        text=to_html(re.sub(r"\A\s*#+ .*", "", text)),  # The page has a heading of its own.
        background=to_html(background),
        file=file,
        name=name,
        watch=finding.watch,
    )


def to_html(markdown: str) -> str:
    """HTML in the text stays text. An image becomes a link, so that no other host is contacted."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    html: str = parser.render(re.sub(r"(?ms)^<!--.*?-->\s*?$", "", markdown))
    # The pages that a relative link leads to are in the hand-out, and not in the site.
    html = re.sub(r'(?s)<a href="(?!https?:|mailto:)[^>]*>(.*?)</a>', r"\1", html)
    return html.replace("<a href=", '<a target="_blank" rel="noreferrer" href=')


def _place(course: Course[Check], question: Question) -> tuple[str, str]:
    if question.manual:
        return next(iter(question.files), ""), ""
    for module, name in tested(course, question.id) or ():
        return f"{module}.py", name
    return "", ""
