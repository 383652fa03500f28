"""Which questions of a stored result a rerun keeps, and the result that old and new make."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec

from grader.classroom.handout.answers import with_solutions
from grader.classroom.store import Stamp, Stored
from grader.classroom.tasks import Settings, digest
from grader.course.load import Course
from grader.grading.check import Check
from grader.grading.selection import Part
from grader.record import QuestionResult, Result, points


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
        self.fingerprints = {p.question.id: _fingerprint(course, settings, p) for p in parts}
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
            if q.id in known and self._keeps(q, known[q.id])
        }

    def _keeps(self, question: QuestionResult, fingerprint: str) -> bool:
        if self._others:  # Everyone's maximum must be the same.
            worth = question.max_score, question.extra_credit
            return question.id in self._others and worth == self._worth[question.id]
        return fingerprint == self.fingerprints.get(question.id)

    def joined(self, kept: Mapping[str, Kept], new: Result | None, files: str) -> Stored:
        """Between them, `kept` and `new` hold every question of the folder."""
        every = dict(kept)
        if new:
            every |= {
                q.id: Kept(q, self.fingerprints[q.id], self._seed, new.protections)
                for q in new.questions
                if q.id not in kept
            }
        questions = [every[id].result for id in self.fingerprints]
        protections: dict[str, bool] = {}
        for held in (every[id].protections for id in self.fingerprints):
            protections |= {name: held[name] and protections.get(name, True) for name in held}
        result = Result.of(self._title, self._seed, questions, protections)
        sound = [q.id for q in questions if all(c.status != "grader_error" for c in q.cases)]
        stamp = Stamp(
            "regrade" if result.grader_failed else "graded",
            files,
            {id: every[id].fingerprint for id in sound},
            {id: every[id].seed for id in sound if every[id].seed != self._seed},
        )
        return Stored(result, stamp)


def _fingerprint(course: Course[Check], settings: Settings, part: Part) -> str:
    """Of all that a question's result depends on, apart from the submission."""
    # The loaded cases hold their layouts, wherever those came from.
    cases = [item.case for item in part.items]
    # Its share of the total time depends on the limits of the others.
    limits = [question.seconds for question in course.questions]
    basis = [settings._replace(questions=()), cases, limits]
    loaded = msgspec.json.encode(basis, enc_hook=str, order="deterministic")
    return digest({**with_solutions(course, [part]), "": loaded})
