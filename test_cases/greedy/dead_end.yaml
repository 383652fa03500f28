kind: search
algorithm: greedy
hint: >
  The state with the lowest h leads nowhere here. The search must then go on with the rest
  of the frontier.
hint_for: [missed_goal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, S]
    - [B, G]
  heuristic: {S: 2, A: 1, B: 3, G: 0}
