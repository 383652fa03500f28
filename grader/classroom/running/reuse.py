"""Which questions of a stored result a rerun keeps, and the result that old and new make."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.classroom.digests import digest, short_digest
from grader.classroom.running.tasks import Settings
from grader.classroom.store import Stamp, Stored
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.questions import hint_on
from grader.grading.scoring import score
from grader.grading.selection import Part
from grader.publish.handout.answers import with_solutions
from grader.record import QuestionResult, Result, points

CAUSES = ("case changed", "points changed", "seed changed", "settings changed", "grader changed")


class Kept(NamedTuple):
    """A question's stored result, with what it was graded under."""

    result: QuestionResult
    fingerprint: str
    seed: int
    protections: Mapping[str, bool]


class Reuse:
    """`parts` are the questions that the folder holds, and `asked` those named with -q.

    With none named, a question is kept while its fingerprint holds. If some of the folder's are
    named, those are graded again, and the others are kept while the student's files are the same.
    """

    def __init__(
        self,
        course: Course[Check],
        settings: Settings,
        parts: Sequence[Part],
        asked: Collection[str],
    ) -> None:
        self._parts = {part.question.id: part for part in parts}
        self.fingerprints = {
            id: _fingerprint(course, settings, part)
            for id, part in self._parts.items()
            if part.items
        }
        """Of the questions that have cases."""
        self._others = set(self.fingerprints) - set(asked) if asked else set()
        self._worth = {q.id: (points(q.worth), q.extra_credit) for q, _ in parts}
        self._title, self._seed = course.settings.title, settings.seed

    def kept(self, stored: Stored | None, files: str) -> dict[str, Kept]:
        """`files` is the digest of the student's files today."""
        if not stored:
            return {}
        result, stamp = stored
        if stamp.fingerprints is None and stamp.status == "graded":
            known = {question.id: "" for question in result.questions}
        else:
            known = (stamp.fingerprints or {}) if stamp.fingerprint == files else {}
        return {
            q.id: Kept(q, known[q.id], stamp.seeds.get(q.id, result.seed), result.protections)
            for q in result.questions
            if q.id in known and q.id in self.fingerprints and self._keeps(q, known[q.id])
        }

    def _keeps(self, question: QuestionResult, fingerprint: str) -> bool:
        if self._others:  # Everyone's maximum must be the same.
            worth = question.max_score, question.extra_credit
            return question.id in self._others and worth == self._worth[question.id]
        return fingerprint == self.fingerprints.get(question.id)

    def joined(self, kept: Mapping[str, Kept], new: Result | None, files: str) -> Stored:
        """Between them, `kept` and `new` hold every question of the folder that has cases."""
        every = dict(kept)
        if new:
            every |= {
                q.id: Kept(q, self.fingerprints[q.id], self._seed, new.protections)
                for q in new.questions
                if q.id not in kept and not q.manual
            }
        questions = [
            _reworded(every[id].result, part) if part.items else score(part, [], [])
            for id, part in self._parts.items()
        ]
        protections: dict[str, bool] = {}
        for held in (every[id].protections for id in self.fingerprints):
            protections |= {name: held[name] and protections.get(name, True) for name in held}
        result = Result.of(self._title, self._seed, questions, protections)
        sound = [
            q.id for q in questions if q.cases and all(c.status != "grader_error" for c in q.cases)
        ]
        stamp = Stamp(
            "regrade" if result.grader_failed else "graded",
            files,
            {id: every[id].fingerprint for id in sound},
            {id: every[id].seed for id in sound if every[id].seed != self._seed},
        )
        return Stored(result, stamp)


def causes_of(fingerprint: str) -> dict[str, str]:
    """Its parts, each under the cause that a change in it stands for."""
    parts = fingerprint.split(".")
    return dict(zip(CAUSES, parts, strict=True)) if len(parts) == len(CAUSES) else {}


def _fingerprint(course: Course[Check], settings: Settings, part: Part) -> str:
    """Of all that a question's score depends on, apart from the submission. No wording counts."""
    question, own = part.question, course.settings
    # The loaded cases stand for their files, and hold their layouts, wherever those came from.
    cases = {item.id: replace(item.case, hint="", hint_for=()) for item in part.items}
    read = {"course.yaml", "question.md", course.path.name, *(i.path.name for i in part.items)}
    files = with_solutions(course, [part])
    others = digest({path: data for path, data in files.items() if Path(path).name not in read})
    # Its share of the total time depends on the limits of the others.
    shares = [other.seconds for other in course.questions if not other.manual]
    limits = [question.seconds, shares, own.limits, settings.timeout, settings.require_confinement]
    parts = (
        [cases, others],
        [question.points, question.worth, question.extra_credit, question.partial_credit],
        settings.seed,
        [limits, own.waive, own.interface],
        settings.grader,
    )
    return ".".join(map(short_digest, parts))


def _reworded(result: QuestionResult, part: Part) -> QuestionResult:
    """With today's title and hints."""
    checks = {item.id: item.case for item in part.items}
    for case in result.cases:
        if case.id in checks and not case.blocked_by:
            case.hint = hint_on(checks[case.id], case)
    return replace(result, title=part.question.title)
