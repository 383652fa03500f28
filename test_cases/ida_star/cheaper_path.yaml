kind: ida_star
hint: >
  Two paths lead to C. If a round takes the costlier one first, what happens when it comes
  to C again?
hint_for: [closed_set_hides_path]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 1]
    - [S, D, 1]
    - [A, C, 2]
    - [B, C, 1]
    - [D, C, 2]
    - [C, E, 1]
    - [E, G, 2]
  heuristic: {S: 1, A: 1, B: 1, D: 1, C: 0, E: 0, G: 0}
