"""Any script, judged against the reference on what it prints, its exit status and its files."""

from grader.authoring import Topic

TOPIC = Topic(kinds={"program": f"{__name__}.checks:ProgramCheck"})
