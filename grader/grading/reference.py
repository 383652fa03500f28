"""The reference's answers on a case: from a worker of its own, or from the case's recording."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeVar, cast

import msgspec

from grader.course.errors import CourseError
from grader.course.modules import course_function
from grader.grading.check import Check, ReferenceCheck
from grader.grading.contracts import MAX_ROUNDS, Related, samples
from grader.grading.recorded import Answer, Answers, Failure, as_json, read_answers
from grader.runner.faults import Fault
from grader.runner.session import Session, evidence_of
from grader.runner.worker.request import RequestFor

T = TypeVar("T")
SLACK = 4
"""How many times the case's limit the reference may take, as it also answers while shrinking."""
MAX_KEPT = 20_000


class ReferenceFault(CourseError):
    """The reference gave no answer. Unless a judge catches this, it is the course's fault."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault
        place = ""
        if fault.frames:
            place = f" at reference/{fault.frames[-1].place}"
        message = fault.message.replace("the submission", "it").replace(", as in the stub", "")
        super().__init__(f"The reference failed{place}: {message}")


class NotRecorded(CourseError):
    """There are no solutions to run, and the recording lacks this answer."""

    def __init__(self) -> None:
        super().__init__(
            "This case needs the reference's answers, and none are recorded for its input. A "
            "hand-out has them only for the inputs of its own cases. If this input comes from "
            "your graded feedback, run the line with --replay that the feedback gives. If this is "
            "your course, put the solutions in the folder `reference` beside the course file."
        )


class OutdatedRecording(CourseError):
    """A recording was made before a contract needed what it lacks."""

    def __init__(self) -> None:
        super().__init__(
            "An earlier version of the grader recorded the answers of this case, and they do not "
            "say all that is now checked, such as what the solution prints. If this is your "
            "course, run `grader verify --record` beside the solutions, and then `grader handout` "
            "again. If you are a student, ask for a new hand-out."
        )


class CaseReference:
    """The reference, as the judge of one case sees it. With no `session`, it has only `answers`."""

    def __init__(
        self,
        course_folder: Path,
        answers: Answers,
        session: Session | None,
        related: Sequence[Related] = (),
        seconds: float = 0,
    ) -> None:
        """`seconds` is the case's limit."""
        self._folder = course_folder
        self.answers = answers
        self.session = session
        self._related = related
        self._seconds = seconds
        self._asked: set[str] = set()
        self._begin(seconds)

    def _begin(self, seconds: float) -> None:
        if self.session:
            self.session.begin(SLACK * seconds)

    def without_answers(self) -> "CaseReference":
        """The same reference, but one that has been asked nothing yet."""
        return CaseReference(self._folder, Answers(), self.session, self._related, self._seconds)

    def contract(self, kind: type[T]) -> T:
        return msgspec.convert(self.answers.contract, kind)

    def function(self, name: str) -> Callable[..., object]:
        return course_function(self._folder, name)

    def ask(self, request: RequestFor[T]) -> T:
        import hashlib  # It is slow to import, and most cases ask no reference.

        kind: type = type(request)
        text = msgspec.json.encode([kind.__name__, request], order="deterministic")
        key = hashlib.sha256(text).hexdigest()[:20]
        self._asked.add(key)
        replies = self.answers.replies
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

    def replies_to(self, case: Check) -> dict[str, Answer]:
        """The replies that the judge needs for this one input."""
        self._asked.clear()
        if isinstance(case, ReferenceCheck):
            case.ask_ahead(self)
        return {key: reply for key, reply in self.answers.replies.items() if key in self._asked}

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
        if isinstance(case, ReferenceCheck) and case.CONTRACT and self.answers.contract is None:
            self.answers.contract = self._contract_of(case)
        if self.session and self.answers.seed != seed:
            if self.answers.seed is not None:  # Else they were worked out for this seed elsewhere.
                self.answers.replies.clear()
            self.answers.inputs = [*case.generated_with(self, Random(f"{seed}/{name}"))]
            self.answers.seed = seed
        return self.answers.inputs

    def _contract_of(self, case: ReferenceCheck) -> object:
        if not self.session:
            return self._recorded_contract(case)
        related = self._related or [Related(Path(), case, self._seconds)]
        kept = related[0].case.kept  # There, each of the related cases finds it.
        if "contract" not in kept:
            # Its replies stay out of this case's recording, as they may be those of hidden cases.
            other = self.without_answers()
            inputs: list[Check] = []
            for one in related:
                self._begin(max(one.seconds, self._seconds))
                inputs += samples(one.case, other)
            self._begin(MAX_ROUNDS * sum(max(one.seconds, self._seconds) for one in related))
            kept["contract"] = as_json(case.decide_contract(other, inputs))
            self._begin(self._seconds)
        return kept["contract"]

    def _recorded_contract(self, case: ReferenceCheck) -> object:
        """For a saved counterexample, or for a recording that is older than contracts."""
        contract = None
        old = Answers()
        for one in self._related:
            answers = read_answers(one.path, one.case)
            if answers and answers.contract is not None:
                contract = answers.contract
            elif answers:
                old.inputs += answers.inputs or [one.case]
                old.replies |= answers.replies
        recorded = CaseReference(self._folder, old, None)
        if old.inputs and not case.old_answers_serve(recorded, old.inputs):
            raise OutdatedRecording
        if contract is not None:
            return contract
        if not old.inputs:
            raise NotRecorded
        return as_json(case.decide_contract(recorded, old.inputs))

    def remark(self, seed: int, failed: bool) -> list[str]:
        """What a student must know about the limits of a recording."""
        if self.session or not self.answers.inputs:
            return []
        notes = []
        if seed != self.answers.seed:
            notes.append(
                "This copy of the course has no solutions, so it cannot make new inputs for "
                f"another seed. It used the recorded inputs of seed {self.answers.seed}."
            )
        if failed:
            notes.append(
                "This is the smallest recorded input that fails. This copy of the course has no "
                "solutions, so it cannot shrink the input any further."
            )
        return notes
