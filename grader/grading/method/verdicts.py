"""Make a broken rule of method cost its question's points."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.course.model import Question
from grader.grading.job import Job
from grader.grading.judging import Outcome
from grader.grading.method.judging import Sources, Tested, broken_rules
from grader.grading.parts import Part, functions_of
from grader.grading.verdict import Verdict
from grader.runner.session import DEFAULT_ADAPTER


def apply_rules(job: Job, part: Part, outcomes: Sequence[Outcome]) -> None:
    """No case passes if a rule is broken. One that fails anyway keeps its own reason."""
    passed = {
        functions_of(item.case)
        for item, outcome in zip(part.items, outcomes, strict=True)
        if outcome.verdict.status == "passed"
    }
    tested = [Tested(names, names in passed) for names in part.items[0].ruled]
    broken = _broken(job, part.question, tested)
    if not broken:
        return
    for outcome in outcomes:
        verdict = outcome.verdict
        if verdict.status == "passed" or verdict.edge_cases or verdict.earned:
            outcome.verdict = replace(broken, notes=[])
            continue
        verdict.finding = None
        if verdict.faulty and not verdict.never_ran:
            verdict.notes = [*verdict.notes, broken.message]


def _broken(job: Job, question: Question, tested: list[Tested]) -> Verdict | None:
    given = job.given
    interface = job.topics and job.topics.interfaces.get(job.settings.interface)
    if interface and job.adapter != DEFAULT_ADAPTER:
        given = given._replace(names=(*given.names, *interface.library))
        for n, (names, has_passed) in enumerate(tested):
            own = [own for name in names for own in interface.own_names(name, job.settings.names)]
            tested[n] = Tested(own, has_passed)
    return broken_rules(question, tested, Sources(job.folder, given, job.scripts()))
