kind: hill_climbing
function: hill_climbing
hint: >
  State 2 has four neighbours: 0, 1, 3 and 4. All four are higher than it, and state 1 is
  the highest.
hint_for: [not_steepest, first_higher]
values: [3, 6, 1, 4, 2, 0]
reach: 2
starts: [2]
