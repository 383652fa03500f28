kind: hill_climbing
function: hill_climbing
hint: >
  This slope has three flat parts, and one sideways move crosses each of them. `sideways`
  limits only the sideways moves in a row.
hint_for: [too_few_sideways, sideways_not_reset]
values: [1, 1, 2, 2, 3, 3, 4, 0]
starts: [0]
sideways: 1
