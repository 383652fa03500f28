"""Spare the judges a case whose evidence they have passed before.

A judge is a pure function of the evidence. So the cache keeps the requests of the last pass, with
their replies. The submission is run on all of them again, and if every reply is the same, so is
the verdict. Anything else sends the case the ordinary way, and only that can fail it.
"""

from time import process_time

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader import cache
from grader.grading.cases import CaseRun, quick_limit
from grader.grading.check import Check, Verdict
from grader.grading.selection import Item
from grader.runner.session import Exchange

WORTH_SECONDS = 0.003
"""A written case that takes less to judge is not worth a file."""


class Pass(Struct):
    transcript: list[Exchange]
    verdict: Verdict
    generated: bool


def run_with_cache(run: CaseRun, item: Item, seed: str, seconds: float, sleep: float) -> None:
    case = item.case
    # The cache notices an edit of the grader's own judges, but not of a plug-in's.
    known_code = type(case).__module__.startswith("grader.")
    if not (cache.folder() and known_code) or run.once or case.needs_recording():
        run.run(case, seed, seconds, sleep)
        return
    key = msgspec.json.encode([case, seed, run.waive, run.edge_cases])
    entry = cache.Entry(Pass, item.path, key)
    if (before := entry.load()) and _passes_again(run, case, before, seconds):
        return
    if passed := _recorded_run(run, case, seed, seconds, sleep):
        entry.store(passed)


def _passes_again(run: CaseRun, case: Check, before: Pass, seconds: float) -> bool:
    if not run.repeats(case, before.transcript, seconds):
        return False
    if not before.generated and run.session.output():  # Its prints belong in the result.
        return False
    run.verdict = before.verdict
    if run.verdict.measured is not None:
        run.verdict.measured = msgspec.convert(run.verdict.measured, case.MEASURED)
    return True


def _recorded_run(
    run: CaseRun, case: Check, seed: str, seconds: float, sleep: float
) -> Pass | None:
    """Run the case in the ordinary way. Returns what is worth keeping of it."""
    transcript = run.session.transcript = list[Exchange]()
    start = process_time()
    try:
        run.run(case, seed, seconds, sleep)
    finally:
        run.session.transcript = None
    verdict, generated = run.verdict, bool(case.inputs(seed))
    plain_pass = verdict.status == "passed" and not (verdict.example or run.output)
    faultless = transcript and all(len(one.replies) == one.count for one in transcript)
    worth_it = generated or process_time() - start > WORTH_SECONDS
    if plain_pass and faultless and worth_it and run.spent < quick_limit(seconds):
        # A worker keeps only the prints of an exchange's last request. A written case shows them.
        kept = _joined(transcript) if generated else transcript
        return Pass(kept, replace(verdict, evidence=None), generated)
    return None


def _joined(transcript: list[Exchange]) -> list[Exchange]:
    """The same requests in fewer exchanges, as a replay need not wait for one reply at a time."""
    groups: list[list[Exchange]] = []
    for one in transcript:
        last = groups[-1][0] if groups else None
        if not last or one.reload or (one.module, one.name) != (last.module, last.name):
            groups.append([])
        groups[-1].append(one)
    return [
        replace(
            group[0],
            requests=b"[%b]" % b",".join(one.requests[1:-1] for one in group),
            count=sum(one.count for one in group),
            replies=[reply for one in group for reply in one.replies],
        )
        for group in groups
    ]
