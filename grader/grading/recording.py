"""Run the reference on each case, to make its recording or to see whether that is still current."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.errors import CourseError
from grader.course.model import Question
from grader.course.modules import with_imports
from grader.course.plugins import account_of
from grader.course.topics import Topics
from grader.files import replace_file
from grader.grading.attempts import attempt
from grader.grading.check import Check, ReferenceCheck
from grader.grading.hints import hint_inputs
from grader.grading.job import Job
from grader.grading.neighbours import is_known_to_students, neighbours_of, try_neighbour
from grader.grading.parts import Item, Part
from grader.grading.recorded import (
    Answer,
    Answers,
    as_json,
    load_recording,
    read_answers,
    read_recording,
    recording_path,
    to_recording,
)
from grader.grading.reference import CaseReference, NotRecorded
from grader.runner.session import Session, Unconfined


class Recorded(NamedTuple):
    """What the reference gives on a case today."""

    data: bytes
    """The file that belongs beside the case."""
    current: bool
    """Whether the file that is there says the same."""
    warning: str = ""


def recordings(job: Job, parts: Sequence[Part], rewrite: bool) -> Iterator[str]:
    """The faults found: recorded results are what the reference gives today, and it is right."""
    with job.session() as session:
        for question, items in parts:
            for item in items:
                try:
                    if not (recorded := record(job, question, item, session)):
                        continue
                except (CourseError, Unconfined):
                    raise
                except (Exception, SystemExit) as error:
                    sources = [plugin.path for plugin in (job.topics or Topics()).topics]
                    yield f"{item.id}: its topic failed. {account_of(error, sources)}"
                    continue
                if recorded.warning:
                    yield f"{item.id}: {recorded.warning}"
                if not recorded.current and rewrite:
                    replace_file(recording_path(item.path), recorded.data)
                elif not recorded.current:
                    yield f"{item.id}: its recorded result is missing or stale. Use --record."


def record(
    job: Job, question: Question, item: Item, session: Session, is_private: bool = False
) -> Recorded | None:
    """`session` runs the reference as a submission. None if the case needs no recording.

    Only a recording that `is_private`, and so reaches no student, has the answers on neighbours.
    """
    case = item.case
    if item.suite:  # A copy of the course has its members in the case file.
        return None
    if getattr(case, "generate", None) and not case.uses_reference():
        return None
    session.begin(job.limit(question, case))
    try:
        if case.uses_reference():
            return _with_answers(job, question, item, session, is_private)
        verdict = attempt(case, session)
    except CourseError as error:
        raise CourseError.at(item.path, None, str(error)) from None
    if verdict.measured is None:
        return None
    data = to_recording(case, verdict.measured)
    return Recorded(data, _is_recorded(item, verdict.measured), verdict.warning)


def _with_answers(
    job: Job, question: Question, item: Item, session: Session, is_private: bool
) -> Recorded:
    case = item.case
    folder = item.home
    sources = _checksum_of_sources(folder, case)
    old = _stored_answers(folder, item, sources, job.settings.seed)
    with job.reference(question, item) as live:
        # Earlier runs may have asked about more than the case's own inputs.
        fresh = live.without_answers()
        session.reference = fresh
        inputs = fresh.inputs(case, job.settings.seed, item.path.stem)
        verdicts = [attempt(one, session) for one in inputs or [case]]
        for _, one in hint_inputs(item):  # A hand-out needs the answers on these too.
            attempt(one, session)
        if is_private and is_known_to_students(item):
            for one in neighbours_of(item, fresh, job.settings.seed):
                try_neighbour(one, session)
        measured = None
        if not inputs:
            measured = verdicts[0].measured
        warning = next((verdict.warning for verdict in verdicts if verdict.warning), "")
        data = to_recording(case, measured, fresh.answers, sources)
        if not old:
            return Recorded(data, False, warning)
        if isinstance(case, ReferenceCheck) and case.answers_by_chance():
            session.begin(job.limit(question, case))
            return Recorded(data, _passes_on(old, folder, case, session), warning)
        # A generator that takes things from a set makes other inputs in each run, and that is fine.
        if [one.as_data() for one in old.inputs] != [one.as_data() for one in inputs]:
            session.begin(job.limit(question, case))
            for one in old.inputs:
                attempt(one, session)
    current = _say_the_same(fresh.answers, old) and _is_recorded(item, measured)
    return Recorded(data, current, warning)


def _passes_on(old: Answers, folder: Path, case: Check, session: Session) -> bool:
    """Whether the solution in `session` passes if it is judged by these answers alone."""
    session.reference = CaseReference(folder, old, None)
    try:
        return all(attempt(one, session).status == "passed" for one in old.inputs or [case])
    except NotRecorded:
        return False


def _checksum_of_sources(folder: Path, case: Check) -> str:
    code = b"".join(path.read_bytes() for path in with_imports(folder, case.course_functions()))
    return f"{zlib.crc32(b''.join(code.split())):08x}"


def _stored_answers(folder: Path, item: Item, sources: str, seed: int) -> Answers | None:
    """None unless they are of these sources and this seed, and could serve a hand-out."""
    stored = load_recording(item.path, item.case)
    answers = read_answers(item.path, item.case)
    if not (stored and answers and stored.sources == sources and answers.seed == seed):
        return None
    try:
        CaseReference(folder, replace(answers), None, item.related).inputs(item.case, seed, "")
    except CourseError:
        return None
    return answers


def _say_the_same(new: Answers, old: Answers) -> bool:
    if old.contract is not None and old.contract != new.contract:
        return False
    return all(_alike(new.replies.get(key), answer) for key, answer in old.replies.items())


def _alike(new: Answer | None, old: Answer) -> bool:
    """An exception is the same answer on whichever line it is raised."""
    if new and new.failure and old.failure:
        return new.failure.classes == old.failure.classes
    return new == old


def _is_recorded(item: Item, measured: object) -> bool:
    recorded = read_recording(item.path, item.case)
    return as_json(measured) == as_json(recorded)
