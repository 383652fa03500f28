"""Pack a failing input into a word for the command line, so that a student can run it again.

Grades come from inputs that a hand-out does not have. So the word holds the input itself, and the
solution's answers to it. It holds no seed.
"""

import base64
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.assignment import job_for
from grader.counterexample import CaseKeys, Counterexample
from grader.course.errors import CourseError
from grader.course.load import Course
from grader.course.model import Question
from grader.grading.check import Check
from grader.grading.job import Job
from grader.grading.parts import Item
from grader.grading.recorded import Answer, Answers, recording_path, to_recording
from grader.grading.selection import select
from grader.record import CaseResult, Result
from grader.reports.case_file import case_file

MAX_LENGTH = 8000
"""The command prompt of Windows takes a line of at most 8,191 characters."""
MAX_BYTES = 5_000_000
"""Of a word's contents, once they are unpacked."""


class Replay(Struct, array_like=True):
    """One input of a question, as the keys of a case file, and what the solution gives on it."""

    question: str
    keys: CaseKeys
    replies: dict[str, Answer]


def add_replays(result: Result, folder: Path, course: Course[Check]) -> None:
    """Give each visible case that `folder` failed on a generated input the word that replays it."""
    failures = {case.id: case for case in result.cases if _failed_on_new_input(case)}
    if not failures:
        return
    job = job_for(folder, course, result.seed)
    for question, items in select(course, [question.id for question in result.questions]):
        for item in items:
            case = failures.get(item.id)
            if case and case.counterexample:
                case.replay = _word_for(job, question, item, case.counterexample)


def _failed_on_new_input(case: CaseResult) -> bool:
    return bool(not case.hidden and case.counterexample and case.counterexample.generated)


def _word_for(job: Job, question: Question, item: Item, example: Counterexample) -> str | UnsetType:
    replay = _replay_of(job, question, item, example)
    if replay is None:
        return UNSET
    data = zlib.compress(msgspec.json.encode(replay), 9)
    word = base64.urlsafe_b64encode(data).decode().rstrip("=")
    if len(word) > MAX_LENGTH:
        return UNSET
    return word


def _replay_of(job: Job, question: Question, item: Item, example: Counterexample) -> Replay | None:
    keys = dict(example.case_keys())
    if item.case.seconds:
        keys["seconds"] = item.case.seconds
    if not item.case.uses_reference():
        return Replay(question.id, keys, {})
    with job.reference(question, item) as reference:
        reference.inputs(item.case, job.seed, item.path.stem)
        replies = reference.replies_to(msgspec.convert(example.input, type(item.case)))
    if not replies:  # Its kind cannot tell what it asks of the solution.
        return None
    return Replay(question.id, keys, replies)


def _unpacked(word: str) -> Replay:
    try:
        # The decoder skips the spaces and line ends that a mail program may have put in.
        data = base64.urlsafe_b64decode(word + "==")
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(data, MAX_BYTES)
        if unpacker.eof:
            return msgspec.json.decode(text, type=Replay)
    except (ValueError, RecursionError, zlib.error):
        pass
    raise CourseError(
        "The word after --replay is incomplete or damaged. Copy the whole line from your feedback, "
        "as one line."
    )


@contextmanager
def as_case_file(course: Course[Check], word: str) -> Iterator[Path]:
    """Gives a temporary case file with the input of this word, beside a recording of its answers."""
    replay = _unpacked(word)
    question = course.question(replay.question)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replay.yaml")
        path.write_text(case_file(question.id, replay.keys), encoding="utf-8")
        if replay.replies:
            recording = to_recording(course.case(path), None, Answers(replies=replay.replies))
            recording_path(path).write_bytes(recording)
        yield path
