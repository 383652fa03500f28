"""Reflex and planning agents, in games of Pacman."""

from grader.authoring import Check, Demo, Topic


def _agent() -> type[Check]:
    from grader.search.agents.checks import AgentCheck

    return AgentCheck


def _demo() -> Demo:
    from grader.search.agents.demo import AgentDemo

    return AgentDemo()


TOPIC = Topic(kinds={"agent": _agent}, demo=_demo)
