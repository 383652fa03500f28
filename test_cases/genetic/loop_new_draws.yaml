kind: genetic
function: genetic_algorithm
hint: >
  Draw both parents and the cut inside the loop that fills a generation, and not once
  before that loop.
hint_for: [same_draws]
boards: [13572468, 24683571, 35714682, 46825713, 57136824, 68247135, 71358246]
trials: 60
