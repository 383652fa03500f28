# Questions that other courses add. Take one with {from: electives, id: ids}. See docs/electives.md.
version: 1
title: Search electives
seed: 1
limits:
  seconds: 10
  total_seconds: 480
questions:
  - id: ids
    title: Iterative deepening
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: ida_star
    title: IDA*
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: weighted_astar
    title: Weighted A*
    points: 2
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: enforced_hill_climbing
    title: Enforced hill climbing
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - id: bidirectional
    title: Bidirectional search
    points: 3
    edge_cases: {no_goal: 0.1, start_is_goal: 0.1, odd_states: 0.1}
  - {id: capsules, title: The capsule problem, points: 3}
  - {id: capsules_heuristic, title: A capsule heuristic, points: 3, seconds: 30}
