"""The rules of the game, and its picture."""

import math

import pytest

from grader.reports.pictures import draw
from grader.search.agents.figures import GameExample, Moment
from grader.search.agents.rules import moves_to_win
from grader.worlds.game import opening, play
from grader.worlds.maze import Maze


def corridor(row):
    return Maze(f"{'%' * (len(row) + 2)}\n%{row}%\n{'%' * (len(row) + 2)}")


@pytest.mark.parametrize(("gap", "fewest"), [(7, 10), (8, math.inf)])
def test_a_capsule_lasts_eight_moves(gap, fewest):
    start = opening(corridor(f"Po{' ' * gap}G."))
    assert moves_to_win(start)[start] == fewest


@pytest.mark.parametrize(("row", "won", "score"), [("PoG.", True, 707), ("P G.", False, -502)])
def test_a_game_is_played_to_its_end(row, won, score):
    *_, last = play(corridor(row), lambda state: "East", None)
    assert (last.state.won, last.state.lost, last.score) == (won, not won, score)


def test_picture_of_a_game():
    game = [Moment((1, 1), [(3, 1)], [], [(2, 1)], 0, 0)]
    game.append(Moment((2, 1), [(3, 1)], [], [(2, 1)], 0, -501, "East"))
    lines = draw(GameExample({"layout": str(corridor("PG."))}, game=game))
    assert [line.split("   ")[0] for line in lines[:4]] == ["%%%%%", "%PG.%", "%%%%%", "start"]
    assert lines[1].endswith("% X.%")
