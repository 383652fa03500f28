kind: genetic
function: genetic_algorithm
hint: >
  A board that is in the population five times has five chances to be drawn.
boards: [24748552, 24748552, 15863724, 24748552, 24748552, 24748552]
trials: 150
