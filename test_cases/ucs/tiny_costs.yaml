kind: search
algorithm: ucs
hint: >
  The path through A saves very little, but every cost here is small. Cheaper is cheaper.
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 0.00004]
    - [S, A, 0.00001]
    - [A, G, 0.00001]
