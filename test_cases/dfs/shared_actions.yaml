kind: search
algorithm: dfs
hint: >
  Two states use the same action name here. If your closed set holds actions, put states in
  it instead.
hint_for: [missed_goal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1, on]
    - [A, B, 1, on]
    - [B, G, 1, out]
    - [B, A, 1, on]
