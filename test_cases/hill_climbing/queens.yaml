kind: hill_climbing
function: hill_climbing
hint: >
  Nothing in the search should depend on what a state is. Here it is a tuple of rows.
queens: 8
starts: [32543213]
sideways: 2
