"""Which questions of a stored result a rerun keeps, and the result that old and new make."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.running.fingerprints import fingerprint
from grader.classroom.running.tasks import Settings
from grader.classroom.store import Stamp, Stored
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.parts import Part
from grader.grading.questions import hint_on
from grader.grading.scoring import score
from grader.record import QuestionResult, Result, held_in_all


class Kept(NamedTuple):
    """A question's stored result, with the protections that it was graded under."""

    result: QuestionResult
    protections: Mapping[str, bool]


class Reuse:
    """`parts` are the questions that the folder holds, and `asked` those named with -q.

    A question is kept while its fingerprint holds. If some of the folder's are named, those are
    graded again even then.
    """

    def __init__(
        self,
        course: Course[Check],
        settings: Settings,
        parts: Sequence[Part],
        asked: Collection[str],
        paperwork: Collection[Path],
    ) -> None:
        self._parts = {part.question.id: part for part in parts}
        self._title = course.settings.title
        self._seed = settings.seed
        self.fingerprints = {
            part.question.id: fingerprint(course, settings, part, paperwork)
            for part in parts
            if part.items
        }
        """Of the questions that have cases."""
        self._forced: set[str] = set()
        if self.fingerprints.keys() - asked:
            self._forced = set(asked)

    def kept(self, stored: Stored, files: str) -> dict[str, Kept]:
        """`files` is the digest of the student's files today."""
        result, stamp = stored
        if stamp.fingerprint != files:
            return {}
        kept = {}
        for question in result.questions:
            current = self.fingerprints.get(question.id)
            is_current = current is not None and stamp.fingerprints.get(question.id) == current
            if is_current and question.id not in self._forced:
                kept[question.id] = Kept(question, result.protections)
        return kept

    def joined(self, kept: Mapping[str, Kept], new: Result | None, files: str) -> Stored:
        """Between them, `kept` and `new` hold every question of the folder that has cases."""
        every = dict(kept)
        if new:
            for question in new.questions:
                if question.id not in kept and not question.manual:
                    every[question.id] = Kept(question, new.protections)
        questions = []
        protections = []
        stamp = Stamp("graded", files)
        for id, part in self._parts.items():
            if not part.items:
                questions.append(score(part, [], []))
                continue
            one = every[id]
            questions.append(_reworded(one.result, part))
            protections.append(one.protections)
            if any(case.status == "grader_error" for case in one.result.cases):
                stamp.status = "regrade"
                continue  # With no fingerprint, no rerun keeps it.
            stamp.fingerprints[id] = self.fingerprints[id]
        result = Result.of(self._title, self._seed, questions, held_in_all(protections))
        return Stored(result, stamp)


def _reworded(result: QuestionResult, part: Part) -> QuestionResult:
    """The same result, with today's title and hints."""
    checks = {item.id: item.case for item in part.items}
    for case in result.cases:
        if case.id in checks and not case.blocked_by:
            hints = [hint_on(checks[case.id], case), *(case.matched_hints or ())]
            case.hint = " ".join(hints).strip()
    return replace(result, title=part.question.title)
