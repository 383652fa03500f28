"""Classroom 50's result.json, with a test for each question, and the text of its release."""

import math
from collections.abc import Mapping
from datetime import datetime

import msgspec

from grader.record import QuestionResult, Result
from grader.reports.github import summary
from grader.reports.progress import label

RELEASE_BYTES = 100_000
"""GitHub refuses a release text of more than 125,000 characters."""


def to_result(result: Result, environment: Mapping[str, str], now: datetime) -> bytes:
    """The runner replaces the owner, the type and the time with its own."""
    tests = []
    for question in result.questions:
        if question.unmarked:
            continue
        score, most = _whole(question)
        name = label(question)
        if (score, most) != (question.score, question.max_score):
            name += f" (rounded from {question.score} / {question.max_score})"
        passed = question.full_marks
        tests.append({"test-name": name, "passed": passed, "score": score, "max-score": most})

    def first(*names: str, default: str = "unknown") -> str:
        return next(filter(None, map(environment.get, names)), default)

    score, most = _total(result)
    data = {
        "schema": "classroom50/result/v1",
        "classroom": first("CLASSROOM"),
        "assignment": first("ASSIGNMENT"),
        "assignment_type": first("ASSIGNMENT_TYPE", default="individual"),
        "owner": first("OWNER", "USERNAME"),
        "submission": first("SUBMISSION_TAG", default="submit/unknown"),
        "commit": first("COMMIT_URL"),
        "release": first("RELEASE_URL"),
        "review": first("REVIEW_URL", "COMMIT_URL"),
        "datetime": now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": score,
        "max-score": most,
        "tests": tests,
    }
    return msgspec.json.encode(data) + b"\n"


def release_body(result: Result) -> str:
    body = summary(result, "grader grade", RELEASE_BYTES)
    score, most = _total(result)
    reasons = []
    if any(_whole(q) != (q.score, q.max_score) for q in result.questions if not q.unmarked):
        reasons.append("takes whole numbers, so each question is rounded")
    if score < sum(_whole(q)[0] for q in result.questions):
        reasons.append("takes no score above the maximum")
    if not reasons:
        return body
    return f"Classroom 50 {'. It '.join(reasons)}, and it records {score} / {most}.\n\n{body}"


def _whole(question: QuestionResult) -> tuple[int, int]:
    """To the nearest, with halves up. Only full marks give full marks."""
    most = max(math.floor(question.max_score + 0.5), int(question.max_score > 0))
    if question.score >= question.max_score:
        return most, most
    return min(math.floor(question.score + 0.5), most - 1), most


def _total(result: Result) -> tuple[int, int]:
    """Extra credit makes up for lost points, but a score above the maximum would be refused."""
    most = sum(_whole(q)[1] for q in result.questions if not (q.extra_credit or q.unmarked))
    return min(sum(_whole(q)[0] for q in result.questions), most), most
