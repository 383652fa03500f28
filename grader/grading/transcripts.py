"""Spare the judges a generated case whose evidence they have passed before.

A judge is a pure function of the evidence. So the cache keeps the requests of the last pass, with
their replies. The submission is run on all of them again, and if every reply is the same, so is
the verdict. Anything else sends the case the ordinary way, and only that can fail it.
"""

import msgspec
from msgspec import Struct

from grader import cache
from grader.grading.cases import CaseRun, quick_limit
from grader.grading.check import Verdict
from grader.grading.selection import Item
from grader.runner.session import Exchange


class Pass(Struct):
    transcript: list[Exchange]
    verdict: Verdict


def run_with_cache(run: CaseRun, item: Item, seed: str, seconds: float, sleep: float) -> None:
    case, session = item.case, run.session
    # The cache notices an edit of the grader's own judges, but not of a plug-in's.
    known_code = type(case).__module__.startswith("grader.")
    if not (cache.folder() and known_code) or run.once or case.runs_last():
        run.run(case, seed, seconds, sleep)
        return
    key = msgspec.json.encode([case, seed, run.waive, run.edge_cases])
    entry = cache.Entry(Pass, item.path, key)
    if (before := entry.load()) and run.repeats(before.transcript, seconds):
        run.verdict = before.verdict
        return
    transcript = session.transcript = list[Exchange]()
    try:
        run.run(case, seed, seconds, sleep)
    finally:
        session.transcript = None
    faultless = transcript and all(len(one.replies) == one.count for one in transcript)
    passed = run.verdict.status == "passed" and not run.verdict.example
    if passed and faultless and case.inputs(seed) and run.spent < quick_limit(seconds):
        entry.store(Pass(transcript, msgspec.structs.replace(run.verdict, evidence=None)))
