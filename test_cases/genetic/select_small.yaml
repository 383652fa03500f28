kind: genetic
function: select
hint: >
  The total fitness is 7, so the chances are 0, 1/7, 4/7 and 2/7.
hint_for: [rate, not_selectable]
boards: [24748552, 32752411, 24415124, 32543213]
fitnesses: [0, 1, 4, 2]
trials: 2000
