kind: hill_climbing
function: hill_climbing
hint: >
  On a flat maximum, only the cap on sideways moves ends the climb.
values: [1, 4, 4, 4, 2]
starts: [0]
sideways: 3
