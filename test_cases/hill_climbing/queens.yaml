kind: hill_climbing
function: hill_climbing
hint: >
  Here a state is a tuple of rows, and not a number. Get its neighbours only from
  landscape.neighbours.
hint_for: [illegal_move]
queens: 8
starts: [32543213]
sideways: 2
