"""Check that a solution gives one answer to an input, whenever it is asked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from time import monotonic

from grader.course.model import Question
from grader.grading.attempts import attempt
from grader.grading.check import ReferenceCheck
from grader.grading.job import Job
from grader.grading.parts import Item, Part
from grader.grading.recorded import Answers
from grader.grading.reference import CaseReference
from grader.runner.worker.request import UseSeed

TRIES = 5
"""How often a solution whose answers differ is judged against itself, as it may pass by luck."""
DRAWS = 20
"""Under how many random states a case is tried, if it is quick. A coin can fall alike a few times."""
QUICK_SECONDS = 1.0


def varying(job: Job, parts: Sequence[Part]) -> Iterator[str]:
    """The cases on which the solutions, which `job` grades, can fail against their own answers."""
    for question, items in parts:
        for item in items:
            if isinstance(item.case, ReferenceCheck) and item.case.answers_by_chance():
                continue
            varies = False
            with suppress(Exception):  # Recording the case reports a fault of it or of its topic.
                varies = item.case.uses_reference() and _varies(job, question, item)
            if varies:
                yield (
                    f"{item.id}: the solution's answers vary from one run to the next, so right "
                    "code would fail. Look for a clock, a random generator with no seed, or a "
                    "value that is kept between calls. For a function that must draw at random, "
                    "write `compare: distribution`, or give it a seed as an argument."
                )


def _varies(job: Job, question: Question, item: Item) -> bool:
    seconds = job.limit(question, item.case)
    states_seed = isinstance(item.case, ReferenceCheck) and item.case.STATES_SEED
    seeds = count(1)
    with job.reference(question, item) as live, job.session() as session:

        def passes(reference: CaseReference, backwards: bool) -> list[bool]:
            """Judge the solutions anew on each input, which fills in the reference's answers."""
            inputs = list(reference.inputs(item.case, job.seed, item.path.stem)) or [item.case]
            if backwards:
                inputs.reverse()
            session.reference = reference
            session.begin(seconds)
            passed = []
            for one in inputs:
                if not states_seed:
                    session.ask(UseSeed(next(seeds)))
                passed.append(attempt(one, session).status != "failed")
            return passed

        first = live.without_answers()
        passed = passes(first, backwards=False)
        # In the other order, a value that is kept between calls shows too.
        second = live.without_answers()
        passed += passes(second, backwards=True)
        end = monotonic() + QUICK_SECONDS
        while len(passed) < DRAWS and monotonic() < end:
            passed += passes(first, backwards=False)
        # Another kind can fail its solution for a reason of its own, which grading it reports.
        if isinstance(item.case, ReferenceCheck) and not all(passed):
            return True
        if _agree(first.answers, second.answers):
            return False
        # Answers may differ and all be right, as under a judge of the course's own.
        return not all(all(passes(first, backwards=True)) for _ in range(TRIES))


def _agree(first: Answers, second: Answers) -> bool:
    shared = first.replies.keys() & second.replies.keys()
    return all(first.replies[key] == second.replies[key] for key in shared)
