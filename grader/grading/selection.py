"""Find the questions and cases that the names on a command line mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from grader.course.errors import CourseError, choose_from
from grader.course.load import SUFFIXES, CaseFile, Course
from grader.grading.check import Check
from grader.grading.parts import Part, functions_of, part_of
from grader.grading.suites import settled

Chosen = dict[str, list[CaseFile]]
"""Cases, by the id of their question."""


def select(
    course: Course[Check], questions: Sequence[str] = (), cases: Sequence[str] = ()
) -> list[Part]:
    """Everything, or what is given. One of `questions` may be the name of a function.

    A case is an id, a bare name, a pattern for either, or a file.
    """
    named: Chosen = {}
    for name in questions:
        for question, files in _named(course, name).items():
            named.setdefault(question, []).extend(files)
    chosen: Chosen = {}
    bare = False
    for name in cases:
        question = _split(name)[0]
        bare |= not question or _is_pattern(question) or name.lower().endswith(SUFFIXES)
        for question, file in _find(course, name, named):
            chosen.setdefault(question, []).append(file)
    if not (questions or cases):
        chosen = course.files
    elif not bare:  # With -q, a bare case name picks from those questions.
        chosen = named | chosen
    return [part_of(course, q, chosen[q.id]) for q in course.questions if q.id in chosen]


def _named(course: Course[Check], name: str) -> Chosen:
    """The cases of the question of that name, or else those that test the function."""
    with suppress(CourseError):
        question = course.question(name).id
        return {question: course.files[question]}
    chosen: Chosen = {}
    known = dict.fromkeys(course.files)
    for question, files in course.files.items():
        for file in files:
            case = course.case(file.path)
            functions = functions_of(case)
            bare = [function.partition(".")[2] or function for function in functions]
            if name.lower() in map(str.lower, (*functions, *bare)):
                chosen.setdefault(question, []).append(file)
            if not case.hidden:
                known |= dict.fromkeys(bare)
    if not chosen:
        fix = f"{choose_from(name, known)} `grader list` shows all the questions and functions."
        raise CourseError(f"The course has no question '{name}', and no such function. {fix}")
    return chosen


def _split(name: str) -> tuple[str, str]:
    question, _, stem = name.replace("\\", "/").rpartition("/")
    return question, stem


def _is_pattern(name: str) -> bool:
    return any(sign in name for sign in "*?[")


def _find(course: Course[Check], name: str, named: Chosen) -> list[tuple[str, CaseFile]]:
    path = Path(name)
    if path.suffix.lower() in SUFFIXES and path.is_file():
        return [_from_file(course, path, list(named))]
    question, stem = _split(name)
    within = named or course.files
    if _is_pattern(question):
        within = {q: within[q] for q in within if fnmatchcase(q.lower(), question.lower())}
    elif question:
        question = course.question(question).id
        within = {question: course.files[question]}
    files = [(q, file) for q in within for file in within[q]]
    if not within:
        raise CourseError(f"There is no case '{name}', as no question has such a name.")
    if not files:
        raise CourseError(f"There is no case '{name}', as that question is marked by hand.")
    found = [(q, file) for q, file in files if stem in (file.path.stem, file.path.name)]
    if found and not _is_pattern(question):
        return found
    cases = [(q, *one) for q, file in files for one in cases_in(course, q, file)]
    for q, file, _ in cases:  # A member of a suite may be named without its file.
        if file.id in (f"{q}/{stem}", f"{q}/{file.path.stem}.{stem}"):
            found.append((q, file))
    if found and not _is_pattern(question):
        return found
    # A pattern leaves hidden cases out, or their names could be guessed letter by letter.
    visible = [(q, file) for q, file, case in cases if not case.hidden]
    found = [
        (q, file) for q, file in visible if fnmatchcase(file.id.lower(), f"{q}/{stem}".lower())
    ]
    if found and _is_pattern(name):
        return found
    fix = "The cases there are hidden. Choose them with -q."
    if visible:
        fix = choose_from(name, [file.id for _, file in visible])
    raise CourseError(f"There is no case '{name}'. {fix}")


def cases_in(
    course: Course[Check], question: str, file: CaseFile
) -> Iterator[tuple[CaseFile, Check]]:
    """The case of a file, or else each member of its suite, under an id of its own."""
    suite = settled(course, course.question(question), file.path)
    if not suite:
        yield file, course.case(file.path)
        return
    for member in suite.members():
        yield CaseFile(f"{file.id}.{member.name}", file.path), member.case


def _from_file(course: Course[Check], path: Path, named: list[str]) -> tuple[str, CaseFile]:
    for question in named or course.files:
        for file in course.files[question]:
            if file.path == path.resolve():
                return question, file
    case = course.case(path)
    question = course.question(_question_of(course, case, path, named)).id
    return question, CaseFile(f"{question}/{path.stem}", path)


def _question_of(course: Course[Check], case: Check, path: Path, named: list[str]) -> str:
    """The question of a case file that the course does not list."""
    if case.question:
        return case.question
    if named:
        return named[0]
    folder = path.resolve().parent.name
    fitting = [id for id in course.files if _tests_the_same(course, id, case)]
    if folder in (fitting or course.files):
        return folder
    if fitting:
        return fitting[0]
    example = f"`question: {course.questions[0].id}`"
    raise CourseError.at(path, None, f"Add a line that says what it tests, such as {example}.")


def _tests_the_same(course: Course[Check], question: str, case: Check) -> bool:
    tested = (functions_of(course.case(file.path)) for file in course.files[question])
    return bool(functions_of(case)) and functions_of(case) in tested
