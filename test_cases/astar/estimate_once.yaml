kind: search
algorithm: astar
hint: >
  f is the cost so far plus this state's h. The estimates of earlier states are no part of
  it.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, B, 1]
    - [B, C, 1]
    - [C, G, 1]
    - [S, G, 5]
  heuristic: {S: 4, A: 3, B: 2, C: 1, G: 0}
