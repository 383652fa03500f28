kind: genetic
function: genetic_algorithm
hint: >
  Draw both parents with `select`, and give it the fitness of every board of the current
  generation.
hint_for: [parent_rate, uniform_selection]
boards: [22222223, 15863724, 87654311]
trials: 800
