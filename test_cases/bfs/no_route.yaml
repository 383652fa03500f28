kind: search
algorithm: bfs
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
