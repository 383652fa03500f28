kind: search
algorithm: dfs
hint: >
  Two states use the same action name, and two edges give the same successor. Only a state
  identifies a place in the search.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1, on]
    - [A, B, 1, on]
    - [B, G, 1, out]
    - [B, A, 1, on]
