"""The genetic algorithm for eight queens."""

from grader.authoring import Topic

TOPIC = Topic(
    kinds={
        "genetic": f"{__name__}.checks:GeneticCheck",
    },
    demo=f"{__name__}.demo:GeneticDemo",
)
