"""The reference's answers on a case: from a worker of its own, or from the case's recording."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeVar, cast

import msgspec

from grader.course.errors import CourseError
from grader.course.modules import course_function
from grader.grading.check import Check
from grader.grading.recorded import Answer, Answers, Failure
from grader.runner.faults import Fault
from grader.runner.session import Session, evidence_of
from grader.runner.worker.request import RequestFor

T = TypeVar("T")
SLACK = 4
"""How many times the case's limit the reference may take, as it also answers while shrinking."""
MAX_KEPT = 20_000
NOT_IN_A_HANDOUT = (
    "A student's copy of the course has no solutions, so it may be unable to run this input as a "
    "case file. With that copy, try your code on the input yourself, and compare the result with "
    "this report."
)


class ReferenceFault(CourseError):
    """The reference gave no answer. Unless a judge catches this, it is the course's fault."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault
        last = fault.frames[-1] if fault.frames else None
        place = f" at reference/{last.file}, line {last.line}" if last else ""
        message = fault.message.replace("the submission", "it").replace(", as in the stub", "")
        super().__init__(f"The reference failed{place}: {message}")


class NotRecorded(CourseError):
    def __init__(self) -> None:
        super().__init__(
            "This case needs the reference's answers, and none are recorded for its input. A "
            "hand-out has them only for the inputs of its own cases. If this input comes from "
            "your graded feedback, try your code on it yourself, and compare the result with "
            "that feedback. If this is your course, put the solutions in the folder `reference` "
            "beside the course file."
        )


class CaseReference:
    """With no `session`, it has only the recorded `answers`."""

    def __init__(self, course_folder: Path, answers: Answers, session: Session | None) -> None:
        self._folder, self.answers, self.session = course_folder, answers, session

    def function(self, name: str) -> Callable[..., object]:
        return course_function(self._folder, name)

    def ask(self, request: RequestFor[T]) -> T:
        import hashlib  # It is slow to import, and most cases ask no reference.

        kind: type = type(request)
        text = msgspec.json.encode([kind.__name__, request], order="deterministic")
        key, replies = hashlib.sha256(text).hexdigest()[:20], self.answers.replies
        answer = replies.get(key) or self._answer(request)
        # A limit that was passed says more about this run than about the input.
        if len(replies) < MAX_KEPT + len(self.answers.inputs) and not (
            answer.failure and answer.failure.cause.ends_worker
        ):
            replies[key] = answer
        if answer.failure:
            raise ReferenceFault(answer.failure.as_fault())
        evidence: Any = evidence_of(kind)
        return cast(T, msgspec.json.decode(answer.evidence, type=evidence))

    def _answer(self, request: RequestFor[object]) -> Answer:
        if not self.session:
            raise NotRecorded
        try:
            return Answer(msgspec.Raw(msgspec.json.encode(self.session.ask(request))))
        except Fault as fault:
            return Answer(failure=Failure.of(fault))

    def inputs(self, case: Check, seed: int, name: str) -> Sequence[Check]:
        """`name` is that of the case's file. Without a worker, the seed cannot be changed."""
        if not self.session and self.answers.seed is None and getattr(case, "generate", None):
            raise NotRecorded
        if self.session and self.answers.seed != seed:
            self.answers.replies.clear()
            self.answers.inputs = [*case.generated_with(self, Random(f"{seed}/{name}"))]
            self.answers.seed = seed
        return self.answers.inputs

    def remark(self, seed: int, failed: bool) -> list[str]:
        """What a student must know about the limits of a recording."""
        if self.session:
            return [NOT_IN_A_HANDOUT] if failed else []
        if not self.answers.inputs:
            return []
        notes = []
        if seed != self.answers.seed:
            notes.append(
                "This copy of the course has no solutions, so it cannot make new inputs for "
                f"--seed {seed}. It used the recorded inputs of seed {self.answers.seed}."
            )
        if failed:
            notes.append(
                "This is the smallest recorded input that fails. This copy of the course has no "
                "solutions, so it cannot shrink the input any further."
            )
        return notes
