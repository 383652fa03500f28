kind: dominance
hint: >
  Neither of the first two dominates the other, though one has the greater sum. Equal
  values do not break dominance.
heuristics:
  - [1, 5, 2, 0]
  - [2, 3, 2, 0]
  - [0, 0, 0, 0]
