kind: genetic
function: genetic_algorithm
hint: >
  One board is in this population five times, so it has five chances to be drawn.
hint_for: [parent_rate]
boards: [24748552, 24748552, 15863724, 24748552, 24748552, 24748552]
trials: 150
