kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  The last climb need not be the best. Keep the best end so far, and yield it after each
  climb.
values: [-5, -3, -6, -4, -1, -7, -2]
starts: [0, 3, 6, 0]
