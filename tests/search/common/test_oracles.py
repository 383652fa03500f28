"""The oracles against networkx."""

import math
from itertools import pairwise, permutations

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st
from search.oracles import distances_to_goals, randoms, small_graphs

from grader.search.common import mazes
from grader.search.common.spaces import true_costs
from grader.search.common.tours import Tour, enumerate_states
from grader.search.graph_search.inputs import graph_space
from grader.worlds.maze import Maze


def maze_distances(maze):
    grid = nx.grid_2d_graph(maze.width, maze.height)
    grid.remove_nodes_from(maze.walls)
    return dict(nx.all_pairs_shortest_path_length(grid))


def shortest_tour(distances, cell, targets):
    tours = (pairwise((cell, *order)) for order in permutations(targets))
    return min(sum(distances[a][b] for a, b in tour) for tour in tours)


@given(small_graphs(), st.booleans())
def test_true_costs_agree_with_networkx(graph, unit):
    assert true_costs(graph_space(graph), unit) == distances_to_goals(graph, unit)


@given(randoms)
def test_maze_distances_agree_with_networkx(random):
    maze = Maze(mazes.food_layout(random, gaps=True))
    for a, row in maze_distances(maze).items():
        assert [maze.distance(a, b) for b in maze.cells] == [
            row.get(b, math.inf) for b in maze.cells
        ]


@given(randoms, st.booleans(), st.sampled_from([0, math.inf]))
def test_tour_tables_agree_with_networkx(random, corners, enough):
    maze = Maze((mazes.corners_layout if corners else mazes.food_layout)(random))
    targets = maze.corners if corners else maze.food
    tour, distances = Tour(maze, targets), maze_distances(maze)
    table = enumerate_states(tour.start, tour.moves, tour.is_goal, enough)
    assert table.cheapest == shortest_tour(distances, maze.start, targets)
    costs = table.true_costs()
    assert costs.keys() == table.g.keys() if table.complete else tour.start in costs
    for state, cost in costs.items():
        assert cost == shortest_tour(distances, tour.position(state), tour.remaining(state))
