"""How a class did: a small record, and its text."""

import math
import statistics
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct

from grader.record import Result, points
from grader.reports.mistakes import tested_cases, unloaded
from grader.reports.progress import label
from grader.reports.tables import aligned
from grader.reports.text import count, one_line, wrapped

BANDS = 10
LISTED = 10
BAR = 40
REPORTED = ("graded", "unmarked")
"""The statuses of work whose code was graded."""
UNDECIDED = ("held", "ambiguous", "regrade")
"""These have no score, so that no one gets a zero that they did not earn."""


class QuestionSummary(Struct):
    """Of the cells that are filled in its column of grades.csv. `students` counts them."""

    id: str
    mean: float
    max_score: float
    full_marks: int
    students: int = 0
    dropped: bool = False


class Frequency(Struct):
    """How many students failed a case, or got a diagnosis in a question."""

    id: str
    students: int
    hint: str = ""
    question: str = ""
    tested: int = 0
    """The students whose code the case, or any case of the question, reached."""


class Held(Struct):
    """The students who have no score for one cause, and what settles it."""

    ids: list[str]
    cause: str
    fix: str


class Summary(Struct, kw_only=True):
    """The mean, the median and the distribution are of all the final scores in grades.csv."""

    version: int = 1
    course: str
    max_score: float
    statuses: dict[str, int]
    mean: float | None
    median: float | None
    distribution: list[int]
    """Students in each tenth of `max_score`. The last includes full marks."""
    questions: list[QuestionSummary]
    failed_cases: list[Frequency]
    diagnoses: list[Frequency]
    unprotected: list[str]
    """The kinds of confinement that did not hold for some submission."""
    absent: int = 0
    """Students who have 0 because they handed in nothing."""
    mean_without_absent: float | None = None
    held: list[Held] = []

    @property
    def students_held(self) -> int:
        return len({id for held in self.held for id in held.ids})

    @property
    def students(self) -> int:
        return sum(self.statuses.values())

    @property
    def scored(self) -> int:
        return sum(self.distribution)


class Tally:
    """Takes results one at a time, in any order."""

    def __init__(self) -> None:
        self._course = ""
        self._max_score = 0.0
        self._absent = 0
        self._scores: list[float] = []
        self._questions: dict[tuple[str, float, bool], list[tuple[float, bool]]] = {}
        self._statuses = Counter[str]()
        self._failed = Counter[str]()
        self._cases: dict[str, tuple[int, str]] = {}
        """The question of each, with its place in the course."""
        self._diagnosed = Counter[tuple[int, str, str, str]]()
        self._cases_tested = Counter[str]()
        self.questions_tested = Counter[str]()
        self._unprotected: set[str] = set()

    def add(
        self, status: str, score: float | None, result: Result, dropped: Collection[str] = ()
    ) -> None:
        self._course = result.course
        self._max_score = result.max_score
        self._statuses[status] += 1
        if score is not None:
            self._scores.append(score)
            self._absent += status == "missing" and not score
        for q in result.questions:
            marks = self._questions.setdefault((label(q), q.max_score, q.id in dropped), [])
            if status not in UNDECIDED and not q.unmarked:
                marks.append((q.score, q.full_marks))
        if status in REPORTED:
            self._add_failures(result)
            self._unprotected |= {name for name, held in result.protections.items() if not held}

    def _add_failures(self, result: Result) -> None:
        not_loaded = unloaded(result)
        for n, question in enumerate(result.questions):
            tested = tested_cases(question, not_loaded)
            failed = [case for case in tested if case.status != "passed"]
            self.questions_tested[question.id] += bool(tested)
            self._cases_tested.update(case.id for case in tested)
            self._failed.update(case.id for case in failed)
            self._cases |= {case.id: (n, question.id) for case in failed}
            found = {case.diagnosis for case in failed}
            self._diagnosed.update((n, question.id, one.id, one.hint) for one in found if one)

    def summary(self) -> Summary:
        scores = self._scores
        bands = Counter(map(self._band, scores))
        mean = median = mean_without_absent = None
        if scores:
            mean = points(statistics.fmean(scores))
            median = points(statistics.median(scores))
        if present := len(scores) - self._absent:
            mean_without_absent = points(math.fsum(scores) / present)
        cases = [
            Frequency(id, self._failed[id], "", question, self._cases_tested[id])
            for (_, question), id in sorted((place, id) for id, place in self._cases.items())
        ]
        diagnoses = [
            Frequency(id, students, hint, question, self.questions_tested[question])
            for (_, question, id, hint), students in sorted(self._diagnosed.items())
        ]
        return Summary(
            course=self._course,
            max_score=self._max_score,
            statuses=dict(sorted(self._statuses.items())),
            mean=mean,
            median=median,
            distribution=[bands[n] for n in range(BANDS)],
            questions=[
                QuestionSummary(
                    id,
                    points(statistics.fmean(score for score, _ in marks)),
                    worth,
                    sum(full for _, full in marks),
                    len(marks),
                    dropped,
                )
                for (id, worth, dropped), marks in self._questions.items()
                if marks
            ],
            failed_cases=_commonest(cases),
            diagnoses=_commonest(diagnoses),
            unprotected=sorted(self._unprotected),
            absent=self._absent,
            mean_without_absent=mean_without_absent,
        )

    def _band(self, score: float) -> int:
        if not self._max_score:
            return 0
        return min(int(points(BANDS * score / self._max_score)), BANDS - 1)


def _commonest(items: Sequence[Frequency]) -> list[Frequency]:
    """A tie keeps the order of the course's questions."""
    return sorted(items, key=lambda item: -item.students)[:LISTED]


def who_counts(summary: Summary) -> list[str]:
    """Sentences that say whose scores the mean is of, where that is not plain."""
    lines = []
    if summary.absent:
        lines.append(f"A 0 is counted for {count(summary.absent, 'student')} with no submission.")
    if summary.absent and summary.mean_without_absent is not None:
        others = count(summary.scored - summary.absent, "student")
        mean = _rounded(summary.mean_without_absent)
        lines.append(f"Without them, the mean is {mean}, over {others}.")
    if waiting := summary.students - summary.scored:
        lines.append(f"There is no final score yet for {count(waiting, 'student')}.")
    return lines


def _rounded(score: float) -> float:
    return points(round(score, 2))


def render(summary: Summary) -> str:
    statuses = ", ".join(f"{n:,} {status}" for status, n in summary.statuses.items())
    heading = f"{one_line(summary.course)}: {count(summary.students, 'student')} ({statuses})"
    blocks = [_held(summary), [heading]]
    if summary.mean is not None:
        middle = (
            f"Mean {summary.mean} and median {summary.median}, of {summary.max_score}, "
            f"over the {count(summary.scored, 'final score')} in grades.csv."
        )
        blocks.append([middle, *who_counts(summary), *_distribution(summary.distribution)])
    blocks.append(_questions(summary.questions))
    blocks.append(_frequencies("Most failed cases", summary.failed_cases))
    blocks.append(_frequencies("Commonest diagnoses", summary.diagnoses))
    if summary.unprotected:
        blocks.append([f"Submissions ran without: {', '.join(summary.unprotected)}."])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _held(summary: Summary) -> list[str]:
    """A fix is not wrapped, as it ends with a line to copy."""
    if not summary.held:
        return []
    lines = [f"Held, with no score and no feedback yet: {count(summary.students_held, 'student')}"]
    for held in summary.held:
        lines += [f"  {', '.join(held.ids)}: {held.cause}", f"    {held.fix}"]
    return lines


def _distribution(bands: list[int]) -> list[str]:
    step = 100 // len(bands)
    most = max(bands)
    bars = ["#" * math.ceil(BAR * size / most) for size in bands]
    return [
        f"  {n * step:>2} to {(n + 1) * step:>3}% {size:>5} {bar}".rstrip()
        for n, (size, bar) in enumerate(zip(bands, bars, strict=True))
    ]


def _questions(questions: list[QuestionSummary]) -> list[str]:
    if not questions:
        return []
    rows = []
    for question in questions:
        name = question.id
        if question.dropped:
            name += " (dropped)"
        mean = f"{question.mean:.2f} / {question.max_score}"
        rows.append((name, mean, f"{question.full_marks:,}", f"{question.students:,}"))
    header = "Question, before the policy", "Mean".rjust(12), "Full marks", "Students"
    return aligned([header, *rows], right=[1, 2, 3])


def _frequencies(title: str, items: list[Frequency]) -> list[str]:
    if not items:
        return []
    shares = aligned([[f"{i.students:,}", "of", f"{i.tested:,}"] for i in items], [0, 2], gap=1)
    lines = [f"{title}, among the students whose code could be tested"]
    for item, share in zip(items, shares, strict=True):
        name = item.id
        if item.hint and item.question:
            name = f"{item.question}: {item.id}"
        lines.append(f"  {share}  {one_line(name)}")
        lines += [" " * (len(share) + 4) + line for line in wrapped(item.hint)]
    return lines
