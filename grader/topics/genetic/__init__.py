"""The genetic algorithm for eight queens."""

from grader.authoring import Check, Topic


def _genetic() -> type[Check]:
    from grader.topics.genetic.checks import GeneticCheck

    return GeneticCheck


TOPIC = Topic(kinds={"genetic": _genetic})
