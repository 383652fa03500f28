kind: hill_climbing
function: hill_climbing
hint: >
  These values differ only a little, but that still counts. Compare them with > and ==.
hint_for: [depends_on_scale]
values: [1.0001, 1, 1.0002, 1.0003]
starts: [1]
