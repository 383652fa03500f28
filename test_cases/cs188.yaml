# Our cases, with the questions, points and demands of CS188 Project 1. See docs/cs188.md.
version: 1
title: Search (CS188)
seed: 1
interface: cs188
waive: [no_goal, start_on_corner, reopening, odd_states, endless_states]
limits:
  seconds: 10
  total_seconds: 480
questions:
  - {id: dfs, aliases: [q1], title: Depth-first search, points: 3}
  - {id: bfs, aliases: [q2], title: Breadth-first search, points: 3}
  - {id: ucs, aliases: [q3], title: Uniform-cost search, points: 3}
  - {id: astar, aliases: [q4], title: A* search, points: 3, cases: [astar, cs188/astar]}
  - {id: corners, aliases: [q5], title: The corners problem, points: 3, seconds: 30}
  - id: corners_heuristic
    aliases: [q6]
    title: A corners heuristic
    points: 3
    seconds: 60
    cases: [corners_heuristic, cs188/corners_heuristic]
  - id: food_heuristic
    aliases: [q7]
    title: A food heuristic
    points: 4
    seconds: 60
    cases: [food_heuristic, cs188/food_heuristic]
  - {id: closest_dot, aliases: [q8], title: The closest dot, points: 3}
