"""Any function of plain values, judged against the reference."""

from grader.authoring import Check, Topic


def _function() -> type[Check]:
    from grader.kinds.function.checks import FunctionCheck

    return FunctionCheck


TOPIC = Topic(kinds={"function": _function})
