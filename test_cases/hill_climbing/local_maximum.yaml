kind: hill_climbing
function: hill_climbing
hint: >
  Hill climbing sees only the neighbours of the current state. It stops on the first peak,
  even if there is a higher peak further away.
hint_for: [no_stop, illegal_move]
values: [-4, -2, -1, -3, 5]
starts: [0]
