"""How a class did: a small record, and its text."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from grader.record import Result, points
from grader.reports.tables import aligned
from grader.reports.terminal import label
from grader.reports.text import count, one_line, wrapped

BANDS = 10
LISTED = 10
BAR = 40


class QuestionSummary(Struct):
    id: str
    mean: float
    max_score: float
    full_marks: int


class Frequency(Struct):
    """How many students failed a case, or got a diagnosis."""

    id: str
    students: int
    hint: str = ""


class Summary(Struct, kw_only=True):
    """Scores are the final ones of all who handed in. The rest is of the work that was graded."""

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


class Tally:
    """Takes results one at a time, in any order."""

    def __init__(self) -> None:
        self._course, self._max_score = "", 0.0
        self._scores: list[float] = []
        self._questions: dict[tuple[str, float], list[tuple[float, bool]]] = {}
        self._statuses, self._failed = Counter[str](), Counter[str]()
        self._diagnosed = Counter[str]()
        self._hints: dict[str, str] = {}
        self._unprotected: set[str] = set()

    def add(self, status: str, score: float | None, result: Result) -> None:
        self._course, self._max_score = result.course, result.max_score
        self._statuses[status] += 1
        if score is not None and status != "missing":
            self._scores.append(score)
        if status not in ("graded", "unmarked"):
            return
        for q in (q for q in result.questions if not q.unmarked):
            self._questions.setdefault((label(q), q.max_score), []).append((q.score, q.full_marks))
        failed = [
            case for case in result.cases if case.status in ("failed", "crashed", "timed_out")
        ]
        self._failed.update(case.id for case in failed)
        found = {case.diagnosis.id: case.diagnosis.hint for case in failed if case.diagnosis}
        self._diagnosed.update(found.keys())
        self._hints |= {id: min(hint, self._hints.get(id, hint)) for id, hint in found.items()}
        self._unprotected |= {name for name, held in result.protections.items() if not held}

    def summary(self) -> Summary:
        scores, top = self._scores, self._max_score
        bands = Counter(min(int(points(BANDS * s / top)), BANDS - 1) if top else 0 for s in scores)
        return Summary(
            course=self._course,
            max_score=top,
            statuses=dict(sorted(self._statuses.items())),
            mean=points(statistics.fmean(scores)) if scores else None,
            median=points(statistics.median(scores)) if scores else None,
            distribution=[bands[n] for n in range(BANDS)],
            questions=[
                QuestionSummary(
                    id,
                    points(statistics.fmean(s for s, _ in marks)),
                    worth,
                    sum(f for _, f in marks),
                )
                for (id, worth), marks in self._questions.items()
            ],
            failed_cases=_commonest(self._failed, {}),
            diagnoses=_commonest(self._diagnosed, self._hints),
            unprotected=sorted(self._unprotected),
        )


def _commonest(counts: Mapping[str, int], hints: Mapping[str, str]) -> list[Frequency]:
    ids = sorted(counts, key=lambda id: (-counts[id], id))[:LISTED]
    return [Frequency(id, counts[id], hints.get(id, "")) for id in ids]


def render(summary: Summary) -> str:
    statuses = ", ".join(f"{n:,} {status}" for status, n in summary.statuses.items())
    students = count(sum(summary.statuses.values()), "student")
    blocks = [[f"{one_line(summary.course)}: {students} ({statuses})"]]
    if summary.mean is not None:
        middle = f"Mean {summary.mean} and median {summary.median}, of {summary.max_score}"
        blocks.append([middle, *_distribution(summary.distribution)])
    blocks.append(_questions(summary.questions))
    blocks.append(_frequencies("Most failed cases", summary.failed_cases))
    blocks.append(_frequencies("Commonest diagnoses", summary.diagnoses))
    if summary.unprotected:
        blocks.append([f"Submissions ran without: {', '.join(summary.unprotected)}."])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _distribution(bands: list[int]) -> list[str]:
    step, most = 100 // len(bands), max(bands)
    bars = ["#" * math.ceil(BAR * size / most) for size in bands]
    return [
        f"  {n * step:>2} to {(n + 1) * step:>3}% {size:>5} {bar}".rstrip()
        for n, (size, bar) in enumerate(zip(bands, bars, strict=True))
    ]


def _questions(questions: list[QuestionSummary]) -> list[str]:
    if not questions:
        return []
    rows = [(q.id, f"{q.mean:.2f} / {q.max_score}", str(q.full_marks)) for q in questions]
    return aligned([("Question", "Mean".rjust(12), "Full marks"), *rows], right=[1, 2])


def _frequencies(title: str, items: list[Frequency]) -> list[str]:
    lines = [title] if items else []
    for item in items:
        lines.append(f"  {item.students:>5}  {one_line(item.id)}")
        lines += [f"         {line}" for line in wrapped(item.hint)]
    return lines
