kind: genetic
function: genetic_algorithm
hint: >
  The size is odd. If you have one child too many, drop the last one, without looking at
  its fitness or its rows.
hint_for: [kept_rate, population_size]
boards: [11111112, 21111111, 11111112]
trials: 300
