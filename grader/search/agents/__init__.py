"""Reflex and planning agents, in games of Pacman."""

from grader.authoring import Topic

TOPIC = Topic(
    kinds={
        "agent": f"{__name__}.checks:AgentCheck",
    },
    demo=f"{__name__}.demo:AgentDemo",
)
