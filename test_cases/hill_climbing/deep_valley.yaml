kind: hill_climbing
function: hill_climbing
hint: >
  All these values are far below 0. To find the highest neighbour, use max(neighbours,
  key=landscape.value).
hint_for: [depends_on_scale]
values: [-9.0e+11, -6.0e+11, -1.0e+12, -8.0e+11, -7.0e+11]
reach: 2
starts: [2]
