kind: tree_search
strategy: ucs
hint: >
  Tree search goes round the cycle until that costs more than the way to the goal. It does
  not check whether a state is already on the path.
hint_for: [closed_set]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, S, 1]
    - [A, G, 4]
