kind: search
algorithm: ucs
hint: >
  C and G get cheaper while they wait. If you change or remove an entry of a heap, call
  heapq.heapify afterwards. It is simpler to push a second entry.
hint_for: [order]
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 5]
    - [S, C, 17]
    - [S, D, 12]
    - [S, E, 1]
    - [S, F, 10]
    - [S, I, 6]
    - [C, A, 20]
    - [C, G, 5]
    - [E, C, 2]
    - [E, H, 4]
    - [E, G, 11]
    - [I, G, 1]
