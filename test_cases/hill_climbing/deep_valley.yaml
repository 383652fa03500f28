kind: hill_climbing
function: hill_climbing
hint: >
  Move to the highest neighbour, however far below 0 it is. To find a maximum, start from
  -math.inf or use max.
values: [-9.0e+11, -6.0e+11, -1.0e+12, -8.0e+11, -7.0e+11]
reach: 2
starts: [2]
