kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  The climbs end at 1, 4, 6 and 1. State 4 is the highest of these, so a right search
  yields 1, 4, 4, 4.
hint_for: [not_best, last_climb]
values: [-5, -3, -6, -4, -1, -7, -2]
starts: [0, 3, 6, 0]
