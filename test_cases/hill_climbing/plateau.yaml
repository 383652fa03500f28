kind: hill_climbing
function: hill_climbing
hint: >
  States 1, 2 and 3 are equally high. So a right climb makes one move uphill and exactly 3
  sideways moves.
hint_for: [too_many_sideways, too_few_sideways, endless_sideways, one_more_sideways,
  one_fewer_sideways, no_sideways]
values: [1, 4, 4, 4, 2]
starts: [0]
sideways: 3
