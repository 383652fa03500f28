"""Read a course, and the cases of its questions."""

import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path, PurePath
from typing import Generic, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from grader.course.document import Document
from grader.course.errors import CourseError, Invalid, choose_from
from grader.course.model import Case, CourseFile, Question
from grader.course.modules import course_function
from grader.course.packaged import DATA, own_folder
from grader.course.plugins import account_of
from grader.course.rules import check_rules
from grader.course.taken import Entry, take_entries, widened
from grader.course.topics import CourseCode, Topics

C = TypeVar("C", bound=Case)
SUFFIXES = (".yaml", ".yml")
MAX_CHAIN = 20


class CaseFile(NamedTuple):
    id: str
    path: Path


class Course(Generic[C]):
    """A course file. Its cases are read on demand, as the kinds that its topics offer."""

    def __init__(self, path: Path, takers: tuple[Path, ...] = ()) -> None:
        """`takers` are the course files that are being read, and take a question from this one."""
        self.path = path.resolve()
        document = Document(path)
        with document.blamed():
            entries = list(take_entries(document.data, self.path.parent))
        self.settings = document.convert(CourseFile)
        self._sources: dict[str, Course[C]] = {}
        with document.blamed():
            self._take(entries, document.data, (*takers, self.path))
        self.questions = self.settings.questions
        self.layouts = (self.path.parent / self.settings.layouts).resolve()
        self.reference = own_folder(self.path, "reference")
        """The course's own solutions, if it has any."""
        self._cases: dict[Path, C] = {}
        self._implied: dict[Path, dict[str, object]] = {}
        self._lines = {q.id: document.line(("questions", n)) for n, q in enumerate(self.questions)}
        with document.blamed():
            theirs = [plugin for other in self._sources.values() for plugin in other.topics.plugins]
            self.topics: Topics = Topics(self.settings.plugins, self.path.parent, theirs)
            self.settings = replace(
                self.settings, waive=self._waived(), interface=self._interface()
            )
            self._check_edge_cases()
            self.kinds = cast(Mapping[str, type[C]], self.topics)
            _check_questions(self.questions)
            check_rules(self.settings, (other.settings for other in self._sources.values()))
            self.files = {q.id: self._find(q, n) for n, q in enumerate(self.questions)}
        self._taken = {file.path: id for id in self._sources for file in self.files[id]}
        """The question of each case file, if that question comes from another course."""

    def _take(self, entries: list[Entry], data: object, takers: tuple[Path, ...]) -> None:
        """Complete each question that has `from` with what the other course says of it."""
        questions = list(self.settings.questions)
        opened: dict[Path, Course[C]] = {}
        for entry in entries:
            n = entry.number
            file = entry.course_file
            if file in takers or len(takers) > MAX_CHAIN:
                message = (
                    f"`from` leads back to this course, or through more than {MAX_CHAIN} others. "
                    "Name the course that has the question's cases."
                )
                raise Invalid(message, "questions", n)
            if file not in opened:
                opened[file] = Course(file, takers=takers)
            other = opened[file]
            try:
                original = other.question(questions[n].id)
            except CourseError as error:
                raise Invalid(f"`from` names {file}. {error}", "questions", n) from None
            questions[n] = entry.applied(questions[n], original, other.settings.limits.seconds)
            self._sources[original.id] = other
        limits = widened(self.settings.limits, data, (c.settings.limits for c in opened.values()))
        self.settings = replace(self.settings, questions=tuple(questions), limits=limits)

    def home(self, question: str) -> "Course[C]":
        """The course that has a question's solutions, stubs and text: another, if it was taken."""
        if question in self._sources:
            return self._sources[question].home(question)
        return self

    def case_home(self, question: str) -> "Course[C]":
        """The course whose layouts and Python files its cases name."""
        if question in self._sources and not self.question(question).cases:
            return self._sources[question].case_home(question)
        return self

    def homes(self) -> list["Course[C]"]:
        """This course, and those that its questions come from."""
        others = (find(id) for id in self._sources for find in (self.home, self.case_home))
        return list(dict.fromkeys([self, *others]))

    def question(self, name: str) -> Question:
        for question in self.questions:
            if name.lower() in map(str.lower, (question.id, *question.aliases)):
                return question
        fix = choose_from(name, self.files)
        raise CourseError(f"The course has no question '{name}'. {fix}")

    def data_files(self) -> list[Path]:
        """List the files in its folder of `layouts` that a case could name."""
        suffixes = [files.suffix for files in self.topics.data_files]
        return [path for suffix in suffixes for path in self.layouts.glob(f"*{suffix}")]

    def line_of(self, question: Question) -> int:
        return self._lines[question.id]

    def case(self, path: Path) -> C:
        if path not in self._cases:
            case = self.read_case(path, self.case_home(self._taken.get(path, "")).layouts)
            self._implied[path] = self._implied_by_code(case, path)
            if self._implied[path]:
                case = replace(case, **self._implied[path])
            self._cases[path] = case
        return self._cases[path]

    def implied_keys(self, path: Path) -> dict[str, object]:
        """Give the keys that a case file leaves out, but that follow from the course's code."""
        self.case(path)
        return self._implied[path]

    def _implied_by_code(self, case: C, path: Path) -> dict[str, object]:
        question = self._taken.get(path, "")
        home = self.home(question)
        implied_keys = home.topics.topic_of(case.kind).implied_keys
        # An installed course states all its keys, and its `student` folder holds a student's work.
        if not implied_keys or home.path.parent == DATA / "test_cases":
            return {}
        function = partial(course_function, self.case_home(question).path.parent)
        given = tuple(PurePath(name).as_posix() for name in home.settings.given)
        code = CourseCode(home.reference, own_folder(home.path, "student"), given, function)
        try:
            return implied_keys(case, code)
        except Invalid:
            with Document(path).blamed():
                raise

    def read_case(self, path: Path, layouts: Path) -> C:
        document = Document(path)
        with document.blamed():
            case = document.convert(self._kind(document.data))
            return self._prepared(case, path, layouts)

    def _prepared(self, case: C, path: Path, layouts: Path) -> C:
        try:
            prepared: C = case.located(path).prepared(layouts)
        except (Invalid, CourseError):
            raise
        except Exception as error:
            account = account_of(error, [plugin.path for plugin in self.topics.topics])
            raise Invalid(f"The topic of '{case.kind}' failed on this case. {account}") from None
        return prepared

    def _interface(self) -> str:
        known = ["default", *self.topics.interfaces]
        name = self.settings.interface
        if name.lower() not in known:
            fix = choose_from(name, known)
            raise Invalid(f"`interface` cannot be '{name}'. {fix}", "interface")
        return name.lower()

    def _waived(self) -> tuple[str, ...]:
        for n, demand in enumerate(self.settings.waive):
            if demand.lower() not in self.topics.waivers:
                fix = choose_from(demand, self.topics.waivers)
                raise Invalid(f"`waive` cannot be '{demand}'. {fix}", "waive", n)
        return tuple(map(str.lower, self.settings.waive))

    def _check_edge_cases(self) -> None:
        for n, question in enumerate(self.questions):
            for demand in question.edge_cases:
                if demand not in self.topics.waivers:
                    fix = choose_from(demand, self.topics.waivers)
                    raise Invalid(f"`edge_cases` cannot have '{demand}'. {fix}", "questions", n)

    def _kind(self, data: object) -> type[C]:
        if not isinstance(data, dict) or "kind" not in map(str.lower, data):
            raise Invalid(f"The case has no `kind`. Add one of: {', '.join(self.kinds)}.")
        key = next(key for key in data if key.lower() == "kind")
        kind = str(data[key]).lower()
        data[key] = kind
        if kind not in self.kinds:
            raise Invalid(f"Unknown kind '{kind}'. {choose_from(kind, self.kinds)}", key)
        return self.kinds[kind]

    def _find(self, question: Question, index: int) -> list[CaseFile]:
        if question.id in self._sources and not question.cases:
            return self._sources[question.id].files[question.id]
        if question.manual:
            return []
        found: dict[str, Path] = {}
        for entry in question.cases or (question.id,):
            place = (self.path.parent / entry).resolve()
            paths = _case_paths(place)
            if not paths:
                message = (
                    f"There are no cases at '{entry}'. Put .yaml files in that folder, or name "
                    "another under `cases`."
                )
                raise Invalid(message, "questions", index)
            if unread := self._unread(place):
                message = (
                    f"'{entry}/{unread}' would not be read. Make it a .yaml file in '{entry}', "
                    "list it under `cases`, or start its folder's name with _ to leave it out."
                )
                raise Invalid(message, "questions", index)
            named = {path.stem: path for path in paths}
            if len(named) < len(paths):
                message = f"Two cases in '{entry}' differ only in .yaml and .yml. Rename one."
                raise Invalid(message, "questions", index)
            found |= named
        return [CaseFile(f"{question.id}/{name}", found[name]) for name in sorted(found)]

    def _unread(self, folder: Path) -> str | None:
        """A case in a subfolder that no question lists, or one saved as .yaml.txt."""
        if not folder.is_dir():
            return None
        for name in sorted(os.listdir(folder)):
            if name.startswith((".", "_")) or name.lower().endswith((*SUFFIXES, ".json")):
                continue
            if name.lower().endswith((".yaml.txt", ".yml.txt")):
                return name
            cases = _case_paths(folder / name)
            if cases and not self._listed() & {folder / name, *cases}:
                return f"{name}/{min(cases).name}"
        return None

    def _listed(self) -> set[Path]:
        entries = (entry for q in self.questions for entry in q.cases or (q.id,))
        return {(self.path.parent / entry).resolve() for entry in entries}


def _case_paths(entry: Path) -> list[Path]:
    def is_case(file: Path | os.DirEntry[str]) -> bool:
        name = file.name.lower()
        return name.endswith(SUFFIXES) and not name.startswith(".") and file.is_file()

    if entry.is_dir():
        return [entry / file.name for file in os.scandir(entry) if is_case(file)]
    if is_case(entry):
        return [entry]
    return []


def _check_questions(questions: tuple[Question, ...]) -> None:
    if not questions:
        raise Invalid("The course has no questions. List at least one.", "questions")
    seen = set()
    for n, question in enumerate(questions):
        if (question.manual and question.cases) or (question.files and not question.manual):
            message = f"'{question.id}' can have `cases`, or else `manual: true` and `files`."
            raise Invalid(f"{message} Remove one, or split the question in two.", "questions", n)
        if question.scale_to and not question.points:
            message = f"'{question.id}' has 0 points, which cannot be scaled. Raise `points`."
            raise Invalid(message, "questions", n)
        for name in (question.id, *question.aliases):
            if not re.fullmatch(r"\w[\w.-]*", name):
                message = f"'{name}' cannot name a question. Use letters, digits, _ and -."
                raise Invalid(message, "questions", n)
            if name.lower() in seen:
                raise Invalid(f"Two questions are named '{name}'. Rename one.", "questions", n)
            seen.add(name.lower())
