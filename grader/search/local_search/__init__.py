"""Hill climbing, simulated annealing and beam search."""

from grader.authoring import Check, Demo, Topic


def _hill_climbing() -> type[Check]:
    from grader.search.local_search.hill_check import HillCheck

    return HillCheck


def _annealing() -> type[Check]:
    from grader.search.local_search.annealing_check import AnnealingCheck

    return AnnealingCheck


def _beam() -> type[Check]:
    from grader.search.local_search.beam_check import BeamCheck

    return BeamCheck


def _demo() -> Demo:
    from grader.search.local_search.demo import LocalSearchDemo

    return LocalSearchDemo()


TOPIC = Topic(
    kinds={"hill_climbing": _hill_climbing, "annealing": _annealing, "beam": _beam}, demo=_demo
)
