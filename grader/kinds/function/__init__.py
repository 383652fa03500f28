"""Any function of plain values, judged against the reference."""

from grader.authoring import Topic

TOPIC = Topic(kinds={"function": f"{__name__}.checks:FunctionCheck"})
