"""Hill climbing, simulated annealing and beam search."""

from grader.authoring import Topic

TOPIC = Topic(
    kinds={
        "hill_climbing": f"{__name__}.hill_check:HillCheck",
        "annealing": f"{__name__}.annealing_check:AnnealingCheck",
        "beam": f"{__name__}.beam_check:BeamCheck",
    },
    demo=f"{__name__}.demo:LocalSearchDemo",
)
