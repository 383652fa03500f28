kind: search
function: routes.cheapest_path
finds: cheapest
hint: The path with the fewest actions need not be the cheapest.
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 5]
    - [S, A, 1]
    - [A, G, 2]
