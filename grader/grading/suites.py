"""A case file that stands for many cases, such as the tests of a test file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from grader.course.errors import CourseError
from grader.course.given import given_by, with_given
from grader.course.load import Course
from grader.course.model import Question
from grader.course.requirements import check_installed, modules_of, requirements_of
from grader.grading.check import Check
from grader.grading.verdict import Verdict
from grader.runner.session import DEFAULT_ADAPTER, Session, Setup


class Member(NamedTuple):
    """One of the cases of a suite."""

    name: str
    """It follows the name of the suite's file in the case's id."""
    case: Check
    weight: float = 1
    """How many ordinary cases it counts as, when points are shared."""


class Copy(NamedTuple):
    """What a copy of a course needs, to hold a suite without the solutions."""

    keys: Mapping[str, object]
    """They are written into the case file."""
    files: Mapping[str, bytes]
    """They lie beside it."""


class Suite(Check, frozen=True, kw_only=True):
    """A kind whose file is not judged itself, but has members.

    Each member earns its own points and has its own time limit. They run in turn in one worker,
    which is not reloaded between them, and their failures are not shrunk.
    """

    def is_settled(self) -> bool:
        """Whether it knows its members, as one in a copy of a course does."""
        raise NotImplementedError

    def settled(self, solutions: Session, seconds: float) -> "Suite":
        """The suite with its members, found by running the solutions under this limit for each."""
        raise NotImplementedError

    def members(self) -> Sequence[Member]:
        """Its cases, in the order in which they run."""
        raise NotImplementedError

    def confirmed(self, member: Check, verdict: Verdict, session: Session) -> Verdict:
        """A member's final verdict. Where a grade counts, this is asked after all are judged."""
        return verdict

    def remedy(self, doubted: Sequence[Check], case_file: str) -> str:
        """The sentence that tells the staff how to settle the doubts about these members."""
        raise NotImplementedError

    def faults(self) -> Sequence[str]:
        """Why no grade may count on it yet, in sentences that name the fix."""
        return ()

    def copy(self, members: Sequence[Check], together: Sequence["Suite"], is_whole: bool) -> Copy:
        """What a copy needs that has only these members. It must give no other away.

        The suites that lie `together` in its folder, of which it is one, may share files. A copy
        that `is_whole` has hidden members, and is not for students.
        """
        raise NotImplementedError


def settled(course: Course[Check], question: Question, path: Path) -> Suite | None:
    """The suite in this case file, or None if it is an ordinary case."""
    suite = course.case(path)
    if not isinstance(suite, Suite):
        return None
    check_installed(course, [suite.kind])
    if suite.is_settled():
        return suite
    if "settled" not in suite.kept:
        seconds = suite.seconds or question.seconds or course.settings.limits.seconds
        with _solutions(course, question, path) as session:
            try:
                suite.kept["settled"] = suite.settled(session, seconds)
            except CourseError as error:
                raise CourseError.at(path, None, str(error)) from None
    return cast(Suite, suite.kept["settled"])


@contextmanager
def _solutions(course: Course[Check], question: Question, path: Path) -> Iterator[Session]:
    from grader.runner.processes import ProcessSession  # A browser has no processes.

    reference = course.home(question.id).reference
    if not reference:
        message = "This case needs the solutions. Put them in `reference`, beside the course file."
        raise CourseError.at(path, None, message)
    with with_given(reference, given_by(course)) as folder:
        setup = Setup(
            folder=folder.resolve(),
            limits=msgspec.structs.asdict(course.settings.limits),
            adapter=DEFAULT_ADAPTER,
            names={},
            workers=course.topics.workers_for(DEFAULT_ADAPTER, [course.case(path).kind]),
            private=(),
            require_confinement=False,
            libraries=modules_of(*requirements_of(course)),
            counts=True,
        )
        with closing(ProcessSession(setup)) as session:
            yield session
