kind: hill_climbing
function: hill_climbing
hint: >
  These values differ only a little, but higher is higher. Compare them as they are.
values: [1.0001, 1, 1.0002, 1.0003]
starts: [1]
