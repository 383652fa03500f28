kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  All these values are far below 0. The end of the first climb is always the best so far,
  whatever its value is.
hint_for: [depends_on_scale]
values: [-9.0e+11, -6.0e+11, -1.0e+12, -8.0e+11, -7.0e+11]
starts: [4, 0, 3]
