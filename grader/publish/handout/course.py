"""A course as files that stand by themselves, wherever its cases and layouts were."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.course.document import Document, read_bytes, read_text
from grader.course.errors import CourseError
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.packaged import DATA, GIVEN_COPIES
from grader.course.requirements import requirements_of
from grader.grading.check import Check
from grader.grading.parts import Item, Part, share_of, suites_in
from grader.grading.recorded import recording_path
from grader.grading.selection import select
from grader.publish.handout import Files
from grader.publish.handout.plugins import local_name, plugin_files
from grader.reports.case_file import to_yaml


def visible_parts(course: Course[Check]) -> list[Part]:
    """Without hidden cases, the points that only they give, and questions that have no others."""
    parts = []
    for question, items in select(course):
        shown = [item for item in items if not item.case.hidden]
        lost = sum(item.case.points or 0 for item in items if item.case.hidden)
        # All-or-nothing points stay whole while one case is left to decide them.
        decided = {share_of(question, item.case) for item in shown if item.case.points is None}
        lost += sum(
            item.share
            for item in items
            if item.case.hidden
            and (question.partial_credit or share_of(question, item.case) not in decided)
        )
        if shown or question.manual:
            left = max(round(question.points - lost, 12), 0)
            parts.append(Part(question.with_points(left), shown))
    if any(course.files.values()) and not any(part.items for part in parts):
        message = "Every case is hidden, so students could run nothing. Make one visible."
        raise CourseError.at(course.path, None, message)
    return parts


def course_files(course: Course[Check], parts: Sequence[Part]) -> Files:
    """`parts` as a default course, with a folder for each question and the layouts and plug-ins."""
    files = {"test_cases/course.yaml": _course_file(course, parts)}
    if course.path.parent == DATA / "test_cases":  # Its name goes on working as --course.
        files[f"test_cases/{course.path.name}"] = files["test_cases/course.yaml"]
    return files | question_files(course, parts)


def question_files(course: Course[Check], parts: Sequence[Part]) -> Files:
    """All of `course_files` but the course file itself."""
    files = {f"test_cases/{name}": data for name, data in plugin_files(course).items()}
    files |= {
        f"test_cases/{GIVEN_COPIES}/{name}": data for name, data in given_by(course).files.items()
    }
    for part in parts:
        layouts = course.case_home(part.question.id).layouts
        for item in part.items:
            if not item.suite:
                files |= _case_files(item, case_folder(course, part), layouts, course)
        files |= _suite_files(course, part)
        if folder := home_folder(course, part):
            cases = [f"../../../{case_folder(course, part)}"]
            listed = [{"id": part.question.id, "points": part.question.points, "cases": cases}]
            text = to_yaml({"layouts": "../../../layouts", "questions": listed})
            files[f"{folder}/course.yaml"] = text.encode()
    return files


def home_folder(course: Course[Check], part: Part) -> str | None:
    """A taken question's solutions and Python files stay apart, as names such as inputs.py recur."""
    taken = course.home(part.question.id) is not course
    asks = any(item.case.uses_reference() for item in part.items)
    if taken and asks:
        return f"test_cases/_taken/{part.question.id}"
    return None


def case_folder(course: Course[Check], part: Part) -> str:
    return f"test_cases/{_folder_name(course, part.question.id)}"


def spare_layouts(course: Course[Check], pages: bytes = b"") -> Files:
    """Those that the pages name, and the course's own that no case uses. None is a hidden case's."""
    files: Files = {}
    named = set(re.findall(r"[\w-]+", pages.decode(errors="replace")))
    for home in reversed(course.homes()):
        cases = {f.path for id, fs in home.files.items() if home.case_home(id) is home for f in fs}
        used: set[Path] = set()
        secret: set[Path] = set()
        for path in {*cases, *home.path.parent.glob("*/*.y*ml")}:
            with suppress(CourseError):  # A neighbour need not be a case.
                hidden = home.case(path).hidden
                named_files = _layouts(Document(path).data, home.layouts, home)
                found = {one.resolve() for _, _, one in named_files}
                if hidden:
                    secret |= found
                else:
                    used |= found
        for path in home.data_files():
            wanted = path.stem in named or (home is course and path.resolve() not in used)
            if wanted and path.resolve() not in secret and path.is_file():
                files[f"layouts/{path.name}"] = read_bytes(path)
    return files


def _folder_name(course: Course[Check], id: str) -> str:
    """A question's folder has its id for a name, unless a plug-in has taken that."""
    taken = {plugin.module.partition(".")[0].lower() for plugin in course.topics.plugins}
    if id.lower() in taken:
        return f"{id}-cases"
    return id


def _course_file(course: Course[Check], parts: Sequence[Part]) -> bytes:
    # Written anew, as comments and paths may give a hidden case away.
    settings = replace(
        course.settings,
        plugins=tuple(map(local_name, course.topics.plugins)),
        layouts="../layouts",
        given=given_by(course).names,
        requirements=tuple(requirements_of(course)),
    )
    data = msgspec.json.decode(msgspec.json.encode(settings))
    del data["questions"]
    return to_yaml({**data, "questions": [_entry(course, part) for part in parts]}).encode()


def _entry(course: Course[Check], part: Part) -> dict[str, object]:
    """A question as the copy's course file lists it."""
    question = part.question
    home = home_folder(course, part)
    name = _folder_name(course, question.id)
    cases: tuple[str, ...] = ()
    if name != question.id and not home:
        cases = (name,)
    keys = msgspec.json.decode(msgspec.json.encode(replace(question, cases=cases)))
    entry = {key: value for key, value in keys.items() if value not in (None, "", [])}
    if home:
        entry["from"] = home.removeprefix("test_cases/")
    return entry


def _case_files(item: Item, folder: str, layouts: Path, course: Course[Check]) -> Files:
    name = f"{folder}/{item.path.name}"
    data = Document(item.path).data
    files = {name: read_bytes(item.path)}
    if implied := course.implied_keys(item.path):
        data.update(msgspec.json.decode(msgspec.json.encode(implied)))
        files[name] = to_yaml(data).encode()
    for holder, key, path in _layouts(data, layouts, course):
        # Of two courses' layouts with one name, only the first can keep it.
        namesakes = (home.layouts / path.name for home in course.homes())
        first = next(filter(Path.is_file, namesakes), None)
        if path == first and path.parent == layouts and not Path(holder[key]).is_absolute():
            files[f"layouts/{path.name}"] = read_bytes(path)
        else:  # That path would lead nowhere from the copy, so the case gets the drawing.
            holder[key] = "\n".join(read_text(path).splitlines()) + "\n"
            files[name] = to_yaml(data).encode()
    if (recording := recording_path(item.path)).is_file():
        files[f"{folder}/{recording.name}"] = read_bytes(recording)
    return files


def _suite_files(course: Course[Check], part: Part) -> Files:
    """Each suite with only the members that the part has, and worth only what those are."""
    folder = case_folder(course, part)
    files: Files = {}
    suites = suites_in([part])
    is_whole = any(item.case.hidden for item in part.items)
    for path, suite in suites.items():
        members = [item.case for item in part.items if item.path == path]
        keys, beside = suite.copy(members, [*suites.values()], is_whole)
        data = {key.lower(): value for key, value in Document(path).data.items()}
        data |= course.implied_keys(path)
        data |= {**keys, "points": sum(member.points or 0 for member in members)}
        files[f"{folder}/{path.name}"] = to_yaml(data).encode()
        for name, content in beside.items():
            if files.setdefault(f"{folder}/{name}", content) != content:
                message = f"Another case of its question has another file named {name}. Rename one."
                raise CourseError.at(path, None, message)
    return files


def _layouts(data: Any, folder: Path, course: Course[Check]) -> Iterator[tuple[Any, Any, Path]]:
    """Each layout file that a case names, with the mapping or list and the key that hold it."""
    for data_files in course.topics.data_files:
        yield from data_files.named_in(data, folder)
