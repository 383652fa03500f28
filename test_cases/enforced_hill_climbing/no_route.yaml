kind: enforced_hill_climbing
hint: >
  No goal can be reached here, and there is a cycle. How does your search notice that
  nothing is left to try?
hint_for: [budget, rounds_never_end, no_goal, wrong_result]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, B]
    - [B, S]
    - [G, S]
  heuristic: {S: 2, A: 1, B: 1, G: 0}
