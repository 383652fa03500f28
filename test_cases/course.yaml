# The default course. docs/cases.md describes every key.
version: 1
title: Search
seed: 1
limits:
  seconds: 5
  total_seconds: 480
questions:
  - id: dfs
    title: Depth-first search
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: bfs
    title: Breadth-first search
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: ucs
    title: Uniform-cost search
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: greedy
    title: Greedy search
    points: 2
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: astar
    title: A* search
    points: 4
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - {id: corners, title: The corners problem, points: 3, edge_cases: {start_on_corner: 0.1}}
  - {id: corners_heuristic, title: A corners heuristic, points: 3, seconds: 30}
  - {id: food_heuristic, title: A food heuristic, points: 4, seconds: 30}
  - {id: closest_dot, title: The closest dot, points: 2, edge_cases: {no_goal: 0.1}}
  - id: tree_search
    title: Tree search
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - {id: state_space, title: Counting states, points: 2, by_function: true}
  - {id: dominance, title: Dominance, points: 3, by_function: true}
  - {id: agents, title: Reflex and planning agents, points: 3, by_function: true}
  - {id: hill_climbing, title: Hill climbing, points: 4, by_function: true}
  - {id: annealing, title: Simulated annealing, points: 2}
  - {id: beam, title: Beam search, points: 3, by_function: true}
  - {id: genetic, title: A genetic algorithm, points: 3, by_function: true}
