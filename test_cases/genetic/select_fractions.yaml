kind: genetic
function: select
hint: >
  These fitnesses are not whole numbers. Their total is 2, so the chances are 6.25%, 37.5%
  and 56.25%.
hint_for: [rate]
boards: [24748552, 32752411, 24415124]
fitnesses: [0.125, 0.75, 1.125]
trials: 800
