"""All that a topic may import from the grader. docs/topics.md shows how to use it.

A topic's worker.py runs beside the student's code, and can import only the first group of names.
"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.runner import worker
from grader.runner.worker.conversation import reply_and_wait
from grader.runner.worker.request import Call, Request, RequestFor
from grader.runner.worker.stopwatch import off_the_clock, seconds_left
from grader.runner.worker.submission import Missing, Submission, WrongResult, source_lines
from grader.runner.worker.values import (
    OverBudget,
    PlainNumber,
    allow_recursion,
    as_number,
    describe,
    named,
)

if TYPE_CHECKING or not worker.is_worker:
    from grader import figures
    from grader.counterexample import CaseKeys, Counterexample, Facts, Scene
    from grader.course import source
    from grader.course.document import Document, read_text
    from grader.course.errors import CourseError, Invalid, check_name, choose_from
    from grader.course.markers import marked_ranges
    from grader.course.model import Case, Count, Points
    from grader.course.modules import failed_in
    from grader.course.offers import DataFiles, Imported, Interface
    from grader.course.solutions import read_module
    from grader.course.topics import CourseCode, Topic
    from grader.decoding import decode_source
    from grader.demo import Animation, Attempt, Demo, Input, Options, Trial, listed
    from grader.grading.check import Check, Generate, ReferenceCheck
    from grader.grading.reference import NotRecorded, ReferenceFault
    from grader.grading.suites import Copy, Member, Suite
    from grader.grading.verdict import Finding, Verdict, Violation
    from grader.record import Diagnosis, Doubt, Frame, Listing, number
    from grader.reports.pictures import draw
    from grader.reports.tables import aligned, side_by_side
    from grader.reports.text import around, count, one_line, window, wrapped
    from grader.runner.faults import Cause, Fault, junk
    from grader.runner.session import Reference, Session

__all__ = [
    "Animation",
    "Attempt",
    "Call",
    "Case",
    "CaseKeys",
    "Cause",
    "Check",
    "Copy",
    "Count",
    "Counterexample",
    "CourseCode",
    "CourseError",
    "DataFiles",
    "Demo",
    "Diagnosis",
    "Document",
    "Doubt",
    "Facts",
    "Fault",
    "Finding",
    "Frame",
    "Generate",
    "Imported",
    "Input",
    "Interface",
    "Invalid",
    "Listing",
    "Member",
    "Missing",
    "NotRecorded",
    "Options",
    "OverBudget",
    "PlainNumber",
    "Points",
    "Reference",
    "ReferenceCheck",
    "ReferenceFault",
    "Request",
    "RequestFor",
    "Scene",
    "Session",
    "Submission",
    "Suite",
    "Topic",
    "Trial",
    "Verdict",
    "Violation",
    "WrongResult",
    "aligned",
    "allow_recursion",
    "around",
    "as_number",
    "check_name",
    "choose_from",
    "count",
    "decode_source",
    "describe",
    "draw",
    "failed_in",
    "figures",
    "junk",
    "listed",
    "marked_ranges",
    "named",
    "number",
    "off_the_clock",
    "one_line",
    "read_module",
    "read_text",
    "replace",
    "reply_and_wait",
    "seconds_left",
    "side_by_side",
    "source",
    "source_lines",
    "window",
    "wrapped",
]
