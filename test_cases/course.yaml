# The default course. docs/cases.md describes every key.
version: 1
title: Search
seed: 1
limits:
  seconds: 5
  total_seconds: 480
questions:
  - {id: dfs, title: Depth-first search, points: 3}
  - {id: bfs, title: Breadth-first search, points: 3}
  - {id: ucs, title: Uniform-cost search, points: 3}
  - {id: greedy, title: Greedy search, points: 2}
  - {id: astar, title: A* search, points: 4}
  - {id: corners, title: The corners problem, points: 3}
  - {id: corners_heuristic, title: A corners heuristic, points: 3, seconds: 30}
  - {id: food_heuristic, title: A food heuristic, points: 4, seconds: 30}
  - {id: closest_dot, title: The closest dot, points: 2}
  - {id: tree_search, title: Tree search, points: 3}
  - {id: state_space, title: Counting states, points: 2}
  - {id: dominance, title: Dominance, points: 3}
  - {id: agents, title: Reflex and planning agents, points: 3}
  - {id: hill_climbing, title: Hill climbing, points: 4}
  - {id: annealing, title: Simulated annealing, points: 2}
  - {id: beam, title: Beam search, points: 3}
  - {id: genetic, title: A genetic algorithm, points: 3}
