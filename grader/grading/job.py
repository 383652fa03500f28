"""What all the questions of one grading have in common."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from grader.course.given import Given, with_given
from grader.course.load import CaseFile
from grader.course.model import CourseFile, Question
from grader.course.topics import Topics
from grader.grading.check import Check
from grader.grading.edge_cases import EdgeCases
from grader.grading.parts import Item
from grader.grading.recorded import Answers, read_answers, read_replies, recording_path
from grader.grading.reference import CaseReference
from grader.runner.session import DEFAULT_ADAPTER, Session, Setup

USABLE = 0.9
"""The part of its share that a question may use. The rest covers starting and killing workers."""


class Job(NamedTuple):
    """One submission's folder, and the settings with which it is graded."""

    folder: Path
    settings: CourseFile
    seed: int
    private: tuple[Path, ...]
    """What the submission must not read, with all links followed."""
    adapter: str = DEFAULT_ADAPTER
    timeout: float | None = None
    require_confinement: bool = False
    in_process: bool = False
    """Whether the submission and the reference run in this process."""
    debug: bool = False
    """Whether the submission runs in this process, with the keyboard and with no limits."""
    counts: bool = False
    """Whether the grade counts, as it does not in a student's own copy."""
    topics: Topics | None = None
    """By default, the built-in ones."""
    cases: Mapping[str, Sequence[CaseFile]] = {}
    """Those of each question, sorted by id. Their recordings also serve a saved counterexample."""
    given: Given = Given()
    libraries: tuple[str, ...] = ()
    """The top-level modules that the course's `requirements` provide."""
    modules: tuple[str, ...] = ()
    """Those that the course asks for, if there is a notebook that could be one."""
    kinds: frozenset[str] | None = None
    """The kinds of all the cases that will run, if those are known."""

    def scripts(self) -> dict[str, bytes]:
        """The code of the folder's notebooks, under the names of the files that they stand for."""
        if not self.modules:
            return {}
        from grader.course.notebooks import scripts_in

        found = scripts_in(self.folder, self.modules)
        return {name: found[name] for name in found if not self.given.replaces(name)}

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A session on the folder, with the course's given files in place of its own copies."""
        scripts = self.scripts()
        put_in = Given((*self.given.names, *scripts), {**self.given.files, **scripts})
        with (
            with_given(self.folder, put_in, self.private) as folder,
            closing(self._new_session(self.setup(folder))) as session,
        ):
            yield session

    def setup(self, folder: Path) -> Setup:
        return Setup(
            folder=folder.resolve(),
            limits=msgspec.structs.asdict(self.settings.limits),
            adapter=self.adapter,
            names=self.settings.names,
            workers=(self.topics or Topics()).workers_for(self.adapter, self.kinds),
            private=[str(path) for path in self.private],
            require_confinement=self.require_confinement,
            libraries=self.libraries,
            counts=self.counts,
        )

    def _new_session(self, setup: Setup) -> Session:
        # Each is imported only if it is used, as a browser has no processes.
        if self.in_process or self.debug:
            from grader.runner.in_process import InProcessSession

            return InProcessSession(setup, self.debug)
        from grader.runner.processes import ProcessSession

        return ProcessSession(setup)

    def edge_cases(self, question: Question) -> EdgeCases:
        costs = question.edge_cases | dict.fromkeys(self.settings.waive, 0.0)
        return EdgeCases(costs, (self.topics or Topics()).waivers)

    def seconds(self, question: Question) -> float:
        return question.seconds or self.settings.limits.seconds

    def share(self, question: Question) -> float:
        """The total is divided in proportion to the questions' limits for one case."""
        weights = sum(self.seconds(q) for q in self.settings.questions if not q.manual)
        share = USABLE * self.settings.limits.total_seconds * self.seconds(question) / weights
        return share * max(1, (self.timeout or 0) / self.seconds(question))

    def limit(self, question: Question, case: Check) -> float:
        return self.timeout or case.seconds or self.seconds(question)

    def is_listed(self, question: Question, item: Item) -> bool:
        """Whether the case is one of the course's, and not a file that the user has saved."""
        files = self.cases[question.id]
        n = bisect_left(files, item.file_id, key=attrgetter("id"))
        return n < len(files) and files[n].path == item.path

    def for_solutions(self, item: Item) -> "Job | None":
        """The job that runs the solutions of a case. None if only a recording can answer for them."""
        if not item.solutions:
            return None
        folder, adapter = item.solutions
        folder = folder.resolve()
        private = tuple(path for path in self.private if path != folder)
        return self._replace(folder=folder, private=private, adapter=adapter, debug=False)

    @contextmanager
    def reference(self, question: Question, item: Item) -> Iterator[CaseReference]:
        if not (job := self.for_solutions(item)):
            recorded = self._recorded(question, item) or Answers()
            yield CaseReference(item.home, recorded, None, item.related)
            return
        answers = item.case.kept.setdefault(f"answers of {job.folder}", Answers())
        with job.session() as session:
            # --timeout is meant for the submission, so it does not shorten this.
            seconds = max(item.case.seconds or self.seconds(question), self.timeout or 0)
            yield CaseReference(item.home, cast(Answers, answers), session, item.related, seconds)

    def _recorded(self, question: Question, item: Item) -> Answers | None:
        if self.is_listed(question, item) or recording_path(item.path).is_file():
            return read_answers(item.path, item.case)
        files = self.cases[question.id]
        replies = {k: v for file in files for k, v in read_replies(file.path).items()}
        if not replies or getattr(item.case, "generate", None):
            return None
        return Answers(replies=replies)
