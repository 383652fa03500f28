"""What several topics build on: state spaces, mazes, plans and tests of frequency.

It has no kind of case. With it, no topic needs to import another.
"""

from grader.authoring import DataFiles, Topic

TOPIC = Topic(
    waivers={
        "no_goal": "no goal can be reached",
        "start_on_corner": "Pacman starts on a corner",
        "start_is_goal": "the start is already a goal",
        "odd_states": "states are not tuples or strings",
    },
    data_files=DataFiles(keys=("layout", "layouts"), suffix=".lay", inline_mark="%"),
)
