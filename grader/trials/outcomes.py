"""How a trial ended, in the form that reports know from grading."""

from grader.record import CaseResult, Counterexample
from grader.rules.plans import Breach
from grader.runner.faults import Fault


def ended(example: Counterexample, breach: Breach | None, remark: str) -> CaseResult:
    return CaseResult(
        id="run",
        kind="run",
        status="failed" if breach else "passed",
        rule=breach.rule if breach else None,
        message=breach.message if breach else remark,
        counterexample=example,
    )


def faulted(fault: Fault, output: str, example: Counterexample | None = None) -> CaseResult:
    return CaseResult(
        id="run",
        kind="run",
        status=fault.status,
        rule=fault.rule,
        message=str(fault) + " Allow more with --timeout." * (fault.status == "timed_out"),
        traceback=fault.frames,
        output=output,
        counterexample=example,
    )
