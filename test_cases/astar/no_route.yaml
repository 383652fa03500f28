kind: search
algorithm: astar
hint: >
  No goal can be reached here, and there is a cycle. What should happen when the frontier
  runs empty?
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, B]
    - [B, S]
    - [G, S]
  heuristic: {S: 2, A: 1, B: 1, G: 0}
