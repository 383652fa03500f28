"""Stating a search problem: the corners or any other, the closest dot, and counting states."""

from grader.authoring import Topic

TOPIC = Topic(
    kinds={
        "problem": f"{__name__}.checks:ClassCheck",
        "corners_problem": f"{__name__}.checks:CornersCheck",
        "closest_dot": f"{__name__}.checks:ClosestDotCheck",
        "state_space": f"{__name__}.counting_checks:StateSpaceCheck",
    },
    waivers={"endless_states": "a search goes on past the nearest goal"},
)
