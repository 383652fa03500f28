kind: search
algorithm: dfs
hint: >
  Whichever branch comes first must be followed to its end before the other is started.
  Which entry leaves your frontier next?
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, D]
    - [C, E]
    - [D, F]
    - [E, G]
    - [F, G]
