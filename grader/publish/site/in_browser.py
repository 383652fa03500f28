"""What runs under Pyodide: it grades the editor's files, and answers with the report's own page."""

import importlib
import importlib.util
import marshal
import re
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from traceback import walk_stack
from types import FrameType

import msgspec

from grader.assignment import grade, job_for, open_course
from grader.course.errors import CourseError
from grader.course.requirements import modules_of, requirements_of
from grader.files import replace_file
from grader.publish.site.watching import watchable
from grader.publish.zips import zip_of
from grader.record import CaseResult, QuestionResult, Result
from grader.reports import progress
from grader.reports.html.report import Wrapper, to_html
from grader.reports.html.trials import trials_page

HANDOUT = Path("/handout")
WORK = Path("/home/practice/student")
ASSETS = [Path(__file__).parent / "frame" / name for name in ("frame.css", "frame.js")]
WATCH_SECONDS = 10
WATCH_EVIDENCE_MB = 50
LACKS = {
    r"can't start new thread": "threads",
    r"too large to convert to C|index-sized integer|out of bounds for int32": "64-bit numbers",
}
"""The errors that only the browser's Python raises, each with what that Python lacks."""


class Request(msgspec.Struct):
    """What the page asks for."""

    question: str
    files: dict[str, str]
    """The text of each file that takes the place of its stub."""
    watch: str = ""
    """The input to watch the code on. Without one, the question is graded."""


class Reply(msgspec.Struct):
    """A page to show, or else what the browser lacks to run the student's code."""

    page: str = ""
    lacks: str = ""
    score: float = 0
    state: str = ""
    """One of done, partly, failing and unwritten."""
    words: str = ""
    rules: list[str] = []
    """The rule that each failing case breaks."""
    timed_out: bool = False


class Practice:
    """The hand-out's course, opened once for all of a page's requests."""

    def __init__(self, tell_place: Callable[[str, int], None]) -> None:
        """`tell_place` is told, at each SIGUSR2, the line of the student's that is running."""
        self._course = open_course(HANDOUT / "test_cases" / "course.yaml")
        self._missing = (HANDOUT / "missing-modules.txt").read_text(encoding="utf-8").split()
        self._tell_place = tell_place
        signal.signal(vars(signal)["SIGUSR2"], self._on_signal)
        # Now, so that the time of an import is not charged to the student.
        for name in modules_of(*requirements_of(self._course)):
            with suppress(Exception):
                importlib.import_module(name)
        # This compiles the report's templates while the student is still reading the question.
        to_html(Result.of_course_fault(""), command="")

    def answer(self, text: str) -> str:
        """Take a `Request` and return a `Reply`, both as JSON."""
        request = msgspec.json.decode(text, type=Request)
        with _submission(request.files):
            if request.watch:
                reply = self._watch(request.question, request.watch)
            else:
                reply = self._grade(request.question)[0]
        return msgspec.json.encode(reply).decode()

    def rehearse(self, text: str) -> str:
        """Take a `Request` with a solution's files, or with none, and return a `Finding`."""
        request = msgspec.json.decode(text, type=Request)
        try:
            with _submission(request.files):
                reply, question = self._grade(request.question)
        except (CourseError, ImportError) as error:
            return msgspec.json.encode({"obstacle": f"Grading it there stops: {error}"}).decode()
        failures = question.failures
        if not request.files:  # The stubs fail, of course.
            failures = [case for case in failures if case.status == "grader_error"]
        obstacle = ""
        if reply.lacks:
            obstacle = f"It needs {reply.lacks}, which a browser's Python lacks."
        elif failures:
            obstacle = f"Its solution fails {failures[0].id} there. {failures[0].message}"
        watch = list(watchable(self._course, request.question))
        return msgspec.json.encode({"obstacle": obstacle, "watch": watch}).decode()

    def bytecode(self) -> bytes:
        """A zip with the bytecode of each imported module, named by the path of its source."""
        files = {}
        for module in list(sys.modules.values()):
            spec = getattr(module, "__spec__", None)
            path = getattr(spec, "origin", None) or ""
            if spec and path.endswith(".py") and path.startswith(("/lib/", f"{HANDOUT}/grader/")):
                source = spec.loader.get_data(path)
                code = compile(source, path, "exec", dont_inherit=True)
                # PEP 552: the flag 1 says that the source need not be checked against the hash.
                header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little")
                header += importlib.util.source_hash(source)
                files[path.removeprefix("/")] = header + marshal.dumps(code)
        return zip_of(files.items(), level=0)

    def _grade(self, id: str) -> tuple[Reply, QuestionResult]:
        result = grade(WORK, self._course, questions=[id], in_process=True).for_student()
        [question] = result.questions
        if lacks := self._lacking(question.failures):
            return Reply(lacks=lacks), question
        reply = Reply(
            page=to_html(result, command="", wrapper=Wrapper(assets=ASSETS)).decode(),
            score=question.score,
            state=_state(question),
            words=progress.in_words(question),
            rules=[case.rule for case in question.failures if case.rule],
            timed_out=any(case.status == "timed_out" for case in question.cases),
        )
        return reply, question

    def _watch(self, id: str, name: str) -> Reply:
        demo, attempts = watchable(self._course, id)[name]
        job = job_for(WORK, self._course)
        limits = msgspec.structs.replace(job.settings.limits, evidence_mb=WATCH_EVIDENCE_MB)
        settings = msgspec.structs.replace(job.settings, limits=limits)
        trials = []
        with job._replace(settings=settings, in_process=True).session() as session:
            for attempt in attempts:
                session.begin(WATCH_SECONDS)
                trial = attempt(session)
                trial.outcome.output = session.output()
                trials.append(trial)
        if lacks := self._lacking([trial.outcome for trial in trials]):
            return Reply(lacks=lacks)
        return Reply(page=trials_page(name, trials, demo.figures(trials), ASSETS).decode())

    def _lacking(self, cases: list[CaseResult]) -> str:
        """What these cases failed for want of, if an ordinary Python has it."""
        for case in cases:
            if case.status == "passed":
                continue
            for pattern, lack in LACKS.items():
                if re.search(pattern, case.message):
                    return lack
            found = re.search(r"(?:No module named|The module) '(\w+)'", case.message)
            if found and found[1] in (*self._missing, *sys.stdlib_module_names):
                return f"the library {found[1]}"
        return ""

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        for caller, line in walk_stack(frame):
            path = caller.f_code.co_filename
            if path.startswith(f"{WORK}/"):
                self._tell_place(path.removeprefix(f"{WORK}/"), line or 1)
                return


@contextmanager
def _submission(files: dict[str, str]) -> Iterator[None]:
    """Put the stubs and the given files in `WORK`, with the student's files over them."""
    shutil.rmtree(WORK, ignore_errors=True)
    shutil.copytree(HANDOUT / "student", WORK)
    for name, text in files.items():
        (WORK / name).with_suffix(".ipynb").unlink(missing_ok=True)  # The editor has its script.
        replace_file(WORK / name, text.encode())
    usual = sys.maxsize
    # Programs use it for infinity, and the browser's 2**31 - 1 is too small for that.
    if any(re.search(r"\bsys\.maxsize|\bsys import .*\bmaxsize", text) for text in files.values()):
        vars(sys)["maxsize"] = 2**63 - 1
    try:
        yield
    finally:
        vars(sys)["maxsize"] = usual


def _state(question: QuestionResult) -> str:
    if question.full_marks:
        return "done"
    if question.score:
        return "partly"
    if progress.is_unwritten(question):
        return "unwritten"
    return "failing"
