kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  Yield the best end so far, however far below 0 it is. The first climb always sets the
  record.
values: [-9.0e+11, -6.0e+11, -1.0e+12, -8.0e+11, -7.0e+11]
starts: [4, 0, 3]
