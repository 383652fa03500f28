"""The genetic algorithm for eight queens."""

from grader.authoring import Check, Demo, Topic


def _genetic() -> type[Check]:
    from grader.search.genetic.checks import GeneticCheck

    return GeneticCheck


def _demo() -> Demo:
    from grader.search.genetic.demo import GeneticDemo

    return GeneticDemo()


TOPIC = Topic(kinds={"genetic": _genetic}, demo=_demo)
