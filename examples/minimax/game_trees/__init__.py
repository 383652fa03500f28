"""Minimax and alpha-beta pruning on game trees."""

from grader.authoring import Topic

from .checks import GameTreeCheck

TOPIC = Topic(kinds={"game_tree": GameTreeCheck})
